//! `asn1 convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Error, Options};
use asn1_schema::Import;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Failure, input};

/// A binary rule, chosen at run time.
#[derive(Clone, Copy)]
struct Binary {
    name: &'static str,
    decode: for<'s> fn(&Type<'s>, &[u8]) -> Result<Value<'s>, Error>,
    encode: fn(&Type<'_>, &Value<'_>) -> Result<Vec<u8>, Error>,
}

impl Binary {
    const fn of<R: asn1_core::Rules>(name: &'static str) -> Self {
        Self {
            name,
            decode: |ty, bytes| ty.decode::<R>(bytes),
            encode: |ty, value| ty.encode::<R>(value),
        }
    }

    fn named(name: &str) -> Option<Self> {
        RULES.iter().find(|rule| rule.name.eq_ignore_ascii_case(name)).copied()
    }
}

const RULES: &[Binary] = &[
    Binary::of::<asn1_core::Ber>("ber"),
    Binary::of::<asn1_core::Der>("der"),
    Binary::of::<asn1_core::Cer>("cer"),
    Binary::of::<asn1_core::Aper>("aper"),
    Binary::of::<asn1_core::Uper>("uper"),
    Binary::of::<asn1_core::Oer>("oer"),
    Binary::of::<asn1_core::Coer>("coer"),
];

fn names(more: Option<&'static str>) -> PossibleValuesParser {
    PossibleValuesParser::new(RULES.iter().map(|rule| rule.name).chain(more))
}

#[derive(Clone, Copy)]
enum Target {
    Binary(Binary),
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
    #[arg(value_parser = names(None).try_map(|name| Binary::named(&name).ok_or("unknown rules")))]
    from: Binary,
    /// The rules of the output, or `text` for ASN.1 value notation
    #[arg(long, value_name = "RULES", ignore_case = true)]
    #[arg(value_parser = names(Some("text")).map(|name| Binary::named(&name).map_or(Target::Notation, Target::Binary)))]
    to: Target,
    /// Read and write encodings as hex
    #[arg(long)]
    hex: bool,
    /// Admit the known faults of real senders, such as padded integers
    #[arg(long)]
    lenient: bool,
    /// The message; without it, standard input
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let schema =
            self.schemas.iter().fold(Import::new(), Import::schema).root(&self.root).load()?;
        let ty = schema.get(&self.root).expect("a root is kept under the name that found it");
        let ty = ty.with_options(Options::new().lenient(self.lenient));
        let bytes = input::read(self.file.as_deref(), self.hex)?;
        let refusal = |verb: &str, rule: Binary, error: Error| {
            Failure::Input(format!("cannot {verb} {}: {error}", rule.name.to_uppercase()))
        };
        let value =
            (self.from.decode)(&ty, &bytes).map_err(|error| refusal("decode", self.from, error))?;
        // All of the output is made before any is written.
        let output = match self.to {
            Target::Notation => format!("{value:#}\n").into_bytes(),
            Target::Binary(rule) => {
                let bytes =
                    (rule.encode)(&ty, &value).map_err(|error| refusal("encode", rule, error))?;
                if self.hex { hex_line(&bytes) } else { bytes }
            }
        };
        let mut stdout = io::stdout();
        stdout.write_all(&output).and_then(|()| stdout.flush()).map_err(Failure::Output)
    }
}

fn hex_line(bytes: &[u8]) -> Vec<u8> {
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    bytes.iter().flat_map(|octet| [digit(octet >> 4), digit(octet & 15)]).chain(*b"\n").collect()
}
