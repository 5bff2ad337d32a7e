//! The `asn1` program as a user calls it. The tests that need OpenSSL, the system's CA bundle,
//! util-linux's `script` or the corpus run with `cargo test --test command -- --ignored`.

#![cfg(feature = "cli")]

mod convert;
mod dump;
mod faults;
mod hot;
mod input;
mod many;
mod modules;
mod notation;
#[cfg(unix)]
mod output;
mod remedies;
mod scale;
mod system;
mod xer;

use std::io::{Seek, Write};
use std::process::{Command, Output};

const PROGRAM: &str = env!("CARGO_BIN_EXE_asn1");

/// The exit status, the output and the errors.
type Outcome = (Option<i32>, Vec<u8>, String);

fn asn1(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace());
    command
}

fn with_input<'c>(command: &'c mut Command, input: &[u8]) -> &'c mut Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    command.stdin(file)
}

fn run(command: &mut Command, input: &[u8]) -> Outcome {
    let Output { status, stdout, stderr } = with_input(command, input).output().unwrap();
    (status.code(), stdout, String::from_utf8(stderr).unwrap())
}

fn success(output: impl AsRef<[u8]>) -> Outcome {
    (Some(0), output.as_ref().to_vec(), String::new())
}

/// The exit status, the tree and the errors.
fn dump(arguments: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let (status, tree, errors) = run(&mut asn1(&format!("dump {arguments}")), input.as_ref());
    (status, String::from_utf8(tree).unwrap(), errors)
}
