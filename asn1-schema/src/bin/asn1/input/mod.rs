//! Reads the messages that a subcommand works on, in the forms in which people have them.

mod detect;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use asn1_schema::Text;
use clap::{Args, ValueEnum};

use crate::Failure;

/// How the bytes of a message are written down.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Binary,
    Hex,
    Base64,
    Pem,
}

impl Form {
    fn name(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Hex => "hex",
            Self::Base64 => "base64",
            Self::Pem => "pem",
        }
    }

    fn messages(self, file: &[u8]) -> Vec<Message> {
        match self {
            Self::Binary => vec![Message::whole(file.to_vec())],
            Self::Hex => vec![text::hex(&text::characters(file))],
            Self::Base64 => vec![text::base64(&text::characters(file))],
            Self::Pem => text::pem(&text::characters(file)),
        }
    }
}

/// The whole input, or one of its PEM blocks.
pub struct Message {
    /// Which PEM block it is, such as `CERTIFICATE at line 3`.
    pub block: Option<String>,
    /// As many as come before the fault.
    pub bytes: Vec<u8>,
    /// What is wrong with the text, and where.
    pub fault: Option<String>,
    /// Whether it was detected as base64, which plain words can pass for.
    presumed_base64: bool,
}

impl Message {
    fn whole(bytes: Vec<u8>) -> Self {
        Self { block: None, bytes, fault: None, presumed_base64: false }
    }

    /// `cause`, with the block that it is about.
    pub fn blame(&self, cause: &str) -> String {
        match &self.block {
            Some(block) => format!("{block}: {cause}"),
            None if self.presumed_base64 => {
                format!("{cause}; the input was read as base64, which `--input` changes")
            }
            None => cause.to_owned(),
        }
    }
}

/// A message in JSON.
pub struct Json(pub Vec<u8>);

impl Json {
    /// The line and column of the byte at `offset`.
    pub fn place(&self, offset: usize) -> String {
        text::place(&String::from_utf8_lossy(&self.0[..offset.min(self.0.len())]))
    }
}

#[derive(Args)]
pub struct Input {
    /// The form of the input; without this, its contents decide
    #[arg(long = "input", value_enum, value_name = "FORM", ignore_case = true)]
    pub form: Option<Form>,
    /// The input; without it, standard input
    pub file: Option<PathBuf>,
}

impl Input {
    /// At least one message. `fits` says whether some bytes are one that the subcommand can read.
    pub fn messages(&self, fits: &dyn Fn(&[u8]) -> bool) -> Result<Vec<Message>, Failure> {
        let file = self.read()?;
        let form = self.form.map_or_else(|| detect::form(&file, fits), Ok);
        let form = form.map_err(Failure::Input)?;
        let presumed_base64 = form == Form::Base64 && self.form.is_none();
        Ok(form.messages(&file).into_iter().map(|m| Message { presumed_base64, ..m }).collect())
    }

    /// The input as UTF-8. Bytes that are not Unicode are left for the decoder to refuse.
    pub fn json(&self) -> Result<Json, Failure> {
        let file = self.read()?;
        let Text { characters, guess } = Text::decode(&file);
        Ok(Json(if guess.is_none() { characters.into_bytes() } else { file }))
    }

    fn read(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let (name, outcome) = match self.file.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                (format!("{path:?}"), File::open(path).and_then(|mut f| f.read_to_end(&mut bytes)))
            }
            None => ("standard input".to_owned(), io::stdin().read_to_end(&mut bytes)),
        };
        outcome.map_err(|cause| Failure::Input(format!("cannot read {name}: {cause}")))?;
        Ok(bytes)
    }
}
