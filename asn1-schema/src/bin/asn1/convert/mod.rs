//! `asn1 convert`.

mod console;
mod layout;
mod many;
mod notation;
mod output;
mod single;
mod xml;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use asn1_core::dynamic::Value;
use asn1_core::{Allow, Options};
use asn1_schema::Import;
use clap::Args;
use clap::builder::TypedValueParser;

use self::notation::Notation;
use self::output::{Output, Target};
use self::single::Decoder;
use crate::Failure;
use crate::input::{Form, Input};
use crate::rules::{Records, Rule, Syntax};

/// The longest record or element, unless `--max-memory` is more.
const MAX_RECORD: usize = 16 * 1024 * 1024;

#[derive(Args)]
pub struct Arguments {
    /// Files of ASN.1 modules, or folders of .asn files
    #[arg(long = "schema", required = true, num_args = 1.., value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// The type of the message: Name or Module.Name
    #[arg(long = "type", value_name = "TYPE")]
    root: String,
    /// The rules of the input, or `text` for ASN.1 value notation
    #[arg(long, value_name = "RULES", ignore_case = true)]
    #[arg(value_parser = Rule::parser(Some("text")).map(|rule| rule.map_or(Target::Notation, Target::Encoding)))]
    from: Target,
    /// The rules of the output, or `text` for ASN.1 value notation
    #[arg(long, value_name = "RULES", ignore_case = true)]
    #[arg(value_parser = Rule::parser(Some("text")).map(|rule| rule.map_or(Target::Notation, Target::Encoding)))]
    to: Target,
    /// Write a binary encoding as hex, and read one as hex unless `--input` says otherwise
    #[arg(long)]
    hex: bool,
    #[arg(help = format!("Admit these faults of real senders: {}", fault_names()))]
    #[arg(long, value_name = "FAULT,...", value_delimiter = ',', value_parser = fault)]
    allow: Vec<Allow>,
    /// Admit the first nine of those faults together
    #[arg(long)]
    lenient: bool,
    /// Read messages one after another, or one a line, and go on after a bad one
    #[arg(long)]
    many: bool,
    /// Pass over so many bytes at the start, such as a file's header
    #[arg(long, value_name = "BYTES", default_value_t, hide_default_value = true)]
    skip: u64,
    /// Pass over so many bytes before each message
    #[arg(long, value_name = "BYTES", default_value_t, hide_default_value = true)]
    record_header: usize,
    /// Convert the elements of this list, such as `batch.calls`, or `.` if the message is the list
    #[arg(long, value_name = "PATH")]
    each: Option<String>,
    /// The deepest nesting of a value; by default 128
    #[arg(long, value_name = "LEVELS")]
    max_depth: Option<usize>,
    /// The most memory for a decoded value; by default it grows with the input
    #[arg(long, value_name = "BYTES")]
    max_memory: Option<usize>,
    #[command(flatten)]
    input: Input,
}

/// What makes values of the input.
enum Source<'a, 's> {
    Encoding(Decoder<'a, 's>),
    Notation(Notation<'s>),
}

impl<'s> Source<'_, 's> {
    /// See [`Decoder::all`].
    fn all(
        &mut self,
        input: &Input,
        mut take: impl FnMut(Value<'s>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        match self {
            Self::Encoding(decoder) => decoder.all(input, take),
            Self::Notation(notation) => {
                take(notation.single(&input.document(Syntax::Notation)?).map_err(Failure::Input)?)
            }
        }
    }
}

fn fault_names() -> String {
    Allow::ALL.to_string().replace(',', ", ")
}

fn fault(name: &str) -> Result<Allow, String> {
    name.replace('_', "-").parse().map_err(|_| format!("the faults are {}", fault_names()))
}

impl Arguments {
    pub fn run(mut self) -> Result<(), Failure> {
        let syntax = match self.from {
            Target::Encoding(rule) => rule.syntax,
            Target::Notation => Some(Syntax::Notation),
        };
        let is_from_text = syntax.is_some();
        if is_from_text && self.input.form.is_some() {
            return Err(Failure::Call("`--input` is for binary rules; these read text"));
        } else if is_from_text && (self.skip > 0 || self.record_header > 0) {
            return Err(Failure::Call("`--skip` and `--record-header` are for binary rules"));
        }
        self.input.form = self.input.form.or(self.hex.then_some(Form::Hex));
        let import = self.schemas.iter().fold(Import::new(), Import::schema).root(&self.root);
        let names = import.notation()?;
        let schema = &names.schema;
        let is_xml =
            |side| matches!(side, Target::Encoding(Rule { syntax: Some(Syntax::Xml), .. }));
        if (is_xml(self.from) || is_xml(self.to))
            && let Some(warning) = names.model.extended_xer()
        {
            _ = writeln!(io::stderr(), "warning: {}", warning.brief());
        }
        let records = self.records();
        let ty = schema.get(&self.root).expect("a root is kept under the name that found it");
        let ty = ty.options(records.options);
        let written = records.each.map_or(Ok(ty), |path| ty.element(path));
        let output = Output {
            ty: written.map_err(|error| Failure::Input(format!("`--each`: {error}")))?,
            target: self.to,
            is_hex: self.hex || io::stdout().is_terminal(),
            is_dense: self.many || self.each.is_some(),
            is_terminal: io::stdout().is_terminal(),
            from: syntax,
        };
        let mut source = match self.from {
            Target::Encoding(rule) => Source::Encoding(Decoder { ty, rule, records }),
            Target::Notation => {
                let reader = names.reader(&self.root, records.options)?;
                Source::Notation(match self.to {
                    Target::Encoding(rule) => {
                        Notation { reader: reader.keeping(rule.keeper), judge: None }
                    }
                    Target::Notation => Notation { reader, judge: Some(ty) },
                })
            }
        };
        if output.is_dense {
            return many::convert(&self.input, &mut source, records, &output, self.many);
        }
        // All of the output is made before any is written.
        let (mut all, mut stdout) = (Vec::new(), io::stdout());
        source.all(&self.input, |value| {
            output.bytes(&value).map(|bytes| all.extend(bytes)).map_err(Failure::Input)
        })?;
        stdout.write_all(&all).and_then(|()| stdout.flush()).map_err(Failure::Output)
    }

    fn records(&self) -> Records<'_> {
        let options = Options::new().lenient(self.lenient).check_kept_contents(!self.lenient);
        let options = self.allow.iter().copied().fold(options, Options::allow);
        let options = self.max_depth.into_iter().fold(options, Options::max_depth);
        Records {
            options: self.max_memory.into_iter().fold(options, Options::max_memory),
            skip: self.skip,
            header: self.record_header,
            max_len: self.max_memory.unwrap_or(0).max(MAX_RECORD),
            each: self.each.as_deref(),
        }
    }
}
