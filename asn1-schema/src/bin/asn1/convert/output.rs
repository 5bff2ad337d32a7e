//! A value as `--to` asks for it.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Error, ErrorKind};

use super::{layout, xml};
use crate::rules::{Rule, Syntax};
use crate::terminal::quoted;
use crate::wording;

#[derive(Clone, Copy)]
pub enum Target {
    Encoding(Rule),
    Notation,
}

pub struct Output<'s> {
    pub ty: Type<'s>,
    pub target: Target,
    /// Whether a binary encoding is written as hex.
    pub is_hex: bool,
    /// Whether JSON, XML and value notation take one line for each value.
    pub is_dense: bool,
    pub is_terminal: bool,
    /// The text that the value came in.
    pub from: Option<Syntax>,
}

impl Output<'_> {
    pub fn bytes(&self, value: &Value<'_>) -> Result<Vec<u8>, String> {
        let Target::Encoding(rule) = self.target else {
            let text = if self.is_dense { format!("{value}\n") } else { format!("{value:#}\n") };
            return Ok(text.into_bytes());
        };
        let bytes = (rule.encode)(&self.ty, value).map_err(|error| {
            format!("cannot encode {}: {}", rule.name, self.cause(&error, value))
        })?;
        Ok(match rule.syntax {
            Some(Syntax::Json) if self.is_dense => layout::dense(bytes),
            Some(Syntax::Json) => layout::indented(&String::from_utf8_lossy(&bytes)).into_bytes(),
            // Any change would end the canonical form.
            Some(Syntax::Xml) if rule.basic.is_some() && !self.is_terminal => {
                [&bytes[..], &b"\n"[..usize::from(self.is_dense)]].concat()
            }
            Some(Syntax::Xml) => {
                xml::laid_out(&bytes, !self.is_dense && rule.basic.is_none()).into_bytes()
            }
            _ if self.is_hex => (base16ct::lower::encode_string(&bytes) + "\n").into_bytes(),
            _ => bytes,
        })
    }

    /// An extensible type takes a misspelt identifier for a newer one, which only the same text can hold.
    fn cause(&self, error: &Error, value: &Value<'_>) -> String {
        let is_kept_text = matches!(self.from, Some(Syntax::Json | Syntax::Xml))
            && error.kind() == ErrorKind::WrongRules;
        match is_kept_text.then(|| unknown_identifier(value, error.path())).flatten() {
            Some(name) => format!("{}: the type has no member {}", error.path(), quoted(name)),
            None => wording::cause(error) + wording::limit(error.kind()),
        }
    }
}

/// The first identifier in the kept JSON or XML at `path`, which is like `Pdu.items[2].value`.
fn unknown_identifier<'v>(message: &'v Value<'_>, path: &str) -> Option<&'v [u8]> {
    let inside = |mut value: &'v Value<'_>| {
        while let Value::Containing(inner) = value {
            value = inner;
        }
        value
    };
    let mut value = inside(message);
    for step in path.split(['.', '[']).skip(1) {
        value = inside(match value {
            Value::List(elements) => {
                elements.get(step.strip_suffix(']')?.parse::<usize>().ok()?)?
            }
            Value::Open(_, inner) => inner,
            _ => value.get(step)?,
        });
    }
    let text = match value.get("...").unwrap_or(value) {
        Value::UnknownAdditions(additions) => additions.as_bytes(),
        Value::UnknownAlternative(alternative) => alternative.as_bytes(),
        _ => return None,
    };
    match text.strip_prefix(b"<") {
        Some(tag) => tag.split(|octet| octet.is_ascii_whitespace() || b"/>".contains(octet)).next(),
        None => text.split(|octet| *octet == b'"').nth(1),
    }
}
