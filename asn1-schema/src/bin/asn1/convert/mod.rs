//! `asn1 convert`.

mod layout;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Error, ErrorKind, Options};
use asn1_schema::Import;
use clap::Args;
use clap::builder::TypedValueParser;

use crate::input::{Form, Input};
use crate::rules::Rule;
use crate::terminal::quoted;
use crate::{Failure, without_offset};

#[derive(Clone, Copy)]
enum Target {
    Encoding(Rule),
    Notation,
}

#[derive(Args)]
pub struct Arguments {
    /// Files of ASN.1 modules, or folders of .asn files
    #[arg(long = "schema", required = true, num_args = 1.., value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// The type of the message: Name or Module.Name
    #[arg(long = "type", value_name = "TYPE")]
    root: String,
    /// The rules of the input
    #[arg(long, value_name = "RULES", ignore_case = true)]
    #[arg(value_parser = Rule::parser(None).try_map(|rule| rule.ok_or("unknown rules")))]
    from: Rule,
    /// The rules of the output, or `text` for ASN.1 value notation
    #[arg(long, value_name = "RULES", ignore_case = true)]
    #[arg(value_parser = Rule::parser(Some("text")).map(|rule| rule.map_or(Target::Notation, Target::Encoding)))]
    to: Target,
    /// Write a binary encoding as hex, and read one as hex unless `--input` says otherwise
    #[arg(long)]
    hex: bool,
    /// Admit the known faults of real senders, such as padded integers
    #[arg(long)]
    lenient: bool,
    /// The deepest nesting of a value; by default 128
    #[arg(long, value_name = "LEVELS")]
    max_depth: Option<usize>,
    /// The most memory for a decoded value; by default it grows with the input
    #[arg(long, value_name = "BYTES")]
    max_memory: Option<usize>,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(mut self) -> Result<(), Failure> {
        if self.from.is_json() && self.input.form.is_some() {
            return Err(Failure::Call("`--input` is for binary rules; `--from jer` reads JSON"));
        }
        self.input.form = self.input.form.or(self.hex.then_some(Form::Hex));
        let schema =
            self.schemas.iter().fold(Import::new(), Import::schema).root(&self.root).load()?;
        let ty = schema.get(&self.root).expect("a root is kept under the name that found it");
        let options = Options::new().lenient(self.lenient).check_kept_contents(!self.lenient);
        let options = self.max_depth.into_iter().fold(options, Options::max_depth);
        let ty = ty.options(self.max_memory.into_iter().fold(options, Options::max_memory));
        // All of the output is made before any is written.
        let output =
            if self.from.is_json() { self.convert_json(&ty) } else { self.convert_binary(&ty) }?;
        let mut stdout = io::stdout();
        stdout.write_all(&output).and_then(|()| stdout.flush()).map_err(Failure::Output)
    }

    fn convert_binary(&self, ty: &Type<'_>) -> Result<Vec<u8>, Failure> {
        let Rule { name, decode, .. } = self.from;
        let mut output = Vec::new();
        for message in self.input.messages(&|bytes| decode(ty, bytes).is_ok())? {
            let converted = match &message.fault {
                Some(fault) => Err(fault.clone()),
                None => decode(ty, &message.bytes)
                    .map_err(|error| format!("cannot decode {name}: {error}"))
                    .and_then(|value| self.write(ty, &value)),
            };
            output.extend(converted.map_err(|cause| Failure::Input(message.blame(&cause)))?);
        }
        Ok(output)
    }

    fn convert_json(&self, ty: &Type<'_>) -> Result<Vec<u8>, Failure> {
        let json = self.input.json()?;
        let value = (self.from.decode)(ty, &json.0).map_err(|error| {
            let place = json.place(error.offset());
            format!("cannot decode JER: {} at {place}", without_offset(&error))
        });
        value.and_then(|value| self.write(ty, &value)).map_err(Failure::Input)
    }

    fn write(&self, ty: &Type<'_>, value: &Value<'_>) -> Result<Vec<u8>, String> {
        let Target::Encoding(rule) = self.to else {
            return Ok(format!("{value:#}\n").into_bytes());
        };
        let bytes = (rule.encode)(ty, value).map_err(|error| {
            format!("cannot encode {}: {}", rule.name, self.cause(&error, value))
        })?;
        Ok(if rule.is_json() {
            layout::indented(&String::from_utf8_lossy(&bytes)).into_bytes()
        } else if self.hex || io::stdout().is_terminal() {
            (base16ct::lower::encode_string(&bytes) + "\n").into_bytes()
        } else {
            bytes
        })
    }

    /// An extensible type takes a misspelt identifier for a newer one, which only JER can write.
    fn cause(&self, error: &Error, value: &Value<'_>) -> String {
        let is_kept_json = self.from.is_json() && error.kind() == ErrorKind::WrongRules;
        match is_kept_json.then(|| unknown_identifier(value, error.path())).flatten() {
            Some(name) => format!("{}: the type has no member {}", error.path(), quoted(name)),
            None => without_offset(error),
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
