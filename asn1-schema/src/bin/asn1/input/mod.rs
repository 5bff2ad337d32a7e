//! Reads the messages that a subcommand works on, in the forms in which people have them.

mod detect;
mod documents;
mod json;
mod lines;
mod notation;
mod stream;
mod text;
mod xml;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use asn1_schema::Text;
use clap::{Args, ValueEnum};

pub use self::documents::{Document, Documents};
pub use self::stream::{Judge, Stream};
use self::text::Position;
use crate::Failure;
use crate::rules::Syntax;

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

    /// The bytes of `text`, which is hex or base64, and starts at `start` of the input.
    fn read(self, text: &str, start: Position) -> Message {
        if self == Self::Hex { text::hex(text, start) } else { text::base64(text, start) }
    }
}

/// The whole input, or one of its lines or PEM blocks.
pub struct Message {
    /// Which PEM block it is, such as `CERTIFICATE at line 3`.
    pub block: Option<String>,
    /// The line on which it starts.
    pub line: usize,
    /// As many as come before the fault.
    pub bytes: Vec<u8>,
    /// What is wrong with the text, and where.
    pub fault: Option<String>,
    /// A likely cause of any error, in how the input was read.
    doubt: Option<&'static str>,
}

impl Message {
    fn whole(bytes: Vec<u8>) -> Self {
        Self { block: None, line: 1, bytes, fault: None, doubt: None }
    }

    /// `cause`, with the block that it is about.
    pub fn blame(&self, cause: &str) -> String {
        match (&self.block, self.doubt) {
            (Some(block), _) => format!("{block}: {cause}"),
            (None, Some(IS_PEM)) => IS_PEM.to_owned(),
            (None, Some(doubt)) => format!("{cause}; {doubt}"),
            (None, None) => cause.to_owned(),
        }
    }
}

const IS_PEM: &str = "the input is PEM, which `--input pem` reads";
fn is_pem_not(syntax: Syntax) -> String {
    format!("the input is PEM, not {}; `--from der` or `--from ber` reads it", syntax.name())
}
/// Plain words can pass for base64.
const PRESUMED_BASE64: &str = "the input was read as base64, which `--input` changes";

/// Whether a file that starts with `head` is PEM.
fn is_pem(head: &[u8]) -> bool {
    let text = text::characters(&head[..head.len().min(stream::HEAD)]);
    detect::first_control(&text).is_none() && text::first_pem_block(&text).is_some()
}

/// An input that has been opened.
pub struct Source {
    pub reader: Box<dyn Read>,
    /// Its bytes, if it is a plain file.
    pub len: Option<u64>,
    /// Whether it comes from a terminal.
    pub is_typed: bool,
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
        let doubt = match self.form {
            None if form == Form::Base64 => Some(PRESUMED_BASE64),
            Some(given) if given != Form::Pem && is_pem(&file) => Some(IS_PEM),
            _ => None,
        };
        let message = match form {
            Form::Pem => return Ok(text::pem(&text::characters(&file), Position::START)),
            Form::Binary => Message::whole(file),
            _ => form.read(&text::characters(&file), Position::START),
        };
        Ok(vec![Message { doubt, ..message }])
    }

    /// The input as UTF-8. Bytes that are not Unicode are left for the decoder to refuse.
    pub fn document(&self, syntax: Syntax) -> Result<Document, Failure> {
        let file = self.read()?;
        let Text { characters, guess } = Text::decode(&file);
        if characters.trim_start().starts_with(text::BEGIN) {
            return Err(Failure::Input(is_pem_not(syntax)));
        }
        let text = if guess.is_none() { characters.into_bytes() } else { file };
        Ok(Document { text, start: Position::START, is_too_long: false })
    }

    fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub fn open(&self) -> Result<Source, Failure> {
        let Some(path) = self.path() else {
            let is_typed = io::stdin().is_terminal();
            return Ok(Source { reader: Box::new(io::stdin()), len: None, is_typed });
        };
        let file = File::open(path).map_err(|cause| self.unread(&cause))?;
        let len = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        Ok(Source { reader: Box::new(file), len, is_typed: false })
    }

    pub fn unread(&self, cause: &io::Error) -> Failure {
        let name =
            self.path().map_or_else(|| "standard input".to_owned(), |path| format!("{path:?}"));
        Failure::Input(format!("cannot read {name}: {cause}"))
    }

    fn read(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        self.open()?.reader.read_to_end(&mut bytes).map_err(|cause| self.unread(&cause))?;
        Ok(bytes)
    }
}
