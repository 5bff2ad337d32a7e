//! Other implementations, which decode our messages and encode them again.
//!
//! Each has a script here that reads a file of requests and prints a line for each message: its
//! own encoding in hex, or `!` and what went wrong, which has `does_not_compile` in it if that is
//! the schema. A request is `schema RULE FOLDER`, which holds for the messages after it, or
//! `MODULE TYPE HEX`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Rule, hex, stdout_of, unhex};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Peer {
    /// Debian's `erlang-asn1`.
    Erlang,
    /// PyPI's `pycrate`, in the Python that `PYTHON` names or else `python3`.
    Pycrate,
}

/// Messages in one rule, of the schema whose modules are `NAME.asn` in `folder`.
pub struct Batch {
    pub folder: PathBuf,
    pub rule: Rule,
    pub messages: Vec<Sent>,
}

pub struct Sent {
    pub module: String,
    pub type_name: String,
    pub bytes: Vec<u8>,
}

impl Sent {
    pub fn new(module: &str, type_name: &str, bytes: Vec<u8>) -> Self {
        Self { module: module.into(), type_name: type_name.into(), bytes }
    }
}

/// A peer's own encoding of a message, or why it has none.
pub type Echo = Result<Vec<u8>, String>;

impl Peer {
    pub fn speaks(self, rule: Rule) -> bool {
        self == Self::Pycrate || rule.is("ber der aper uper")
    }

    /// What the peer makes of each message of each batch. Panics if it is not installed.
    pub fn echo(self, batches: &[&Batch]) -> Vec<Vec<Echo>> {
        let mut requests = String::new();
        for Batch { folder, rule, messages } in batches {
            let rule = format!("{rule:?}").to_lowercase();
            writeln!(requests, "schema {rule} {}", folder.display()).unwrap();
            for Sent { module, type_name, bytes } in messages {
                writeln!(requests, "{module} {type_name} {}", hex(bytes)).unwrap();
            }
        }
        let scratch = tempfile::tempdir().unwrap();
        std::fs::write(scratch.path().join("requests"), requests).unwrap();
        let (program, script) = match self {
            Self::Erlang => ("escript".into(), "echo.escript"),
            Self::Pycrate => (std::env::var("PYTHON").unwrap_or("python3".into()), "echo.py"),
        };
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/peers").join(script);
        let output =
            stdout_of(Command::new(program).arg(script).arg("requests").current_dir(&scratch));
        let output = String::from_utf8_lossy(&output);
        let mut lines = output.lines();
        let mut echo = || match lines.next().expect("a line for each message") {
            line if line.starts_with('!') => Err(line[1..].to_owned()),
            line => Ok(unhex(line)),
        };
        batches.iter().map(|batch| batch.messages.iter().map(|_| echo()).collect()).collect()
    }
}
