//! A value as `--to` asks for it.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Error, ErrorKind};

use super::layout;
use crate::rules::Rule;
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
    /// Whether JSON and value notation take one line for each value.
    pub is_dense: bool,
    pub is_from_json: bool,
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
        Ok(if rule.is_json() && self.is_dense {
            layout::dense(bytes)
        } else if rule.is_json() {
            layout::indented(&String::from_utf8_lossy(&bytes)).into_bytes()
        } else if self.is_hex {
            (base16ct::lower::encode_string(&bytes) + "\n").into_bytes()
        } else {
            bytes
        })
    }

    /// An extensible type takes a misspelt identifier for a newer one, which only JER can write.
    fn cause(&self, error: &Error, value: &Value<'_>) -> String {
        let is_kept_json = self.is_from_json && error.kind() == ErrorKind::WrongRules;
        match is_kept_json.then(|| unknown_identifier(value, error.path())).flatten() {
            Some(name) => format!("{}: the type has no member {}", error.path(), quoted(name)),
            None => wording::cause(error) + wording::limit(error),
        }
    }
}

/// The first identifier in the kept JSON at `path`, which is like `Pdu.items[2].value`.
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
    let json = match value.get("...").unwrap_or(value) {
        Value::UnknownAdditions(additions) => additions.as_bytes(),
        Value::UnknownAlternative(alternative) => alternative.as_bytes(),
        _ => return None,
    };
    json.split(|octet| *octet == b'"').nth(1)
}
