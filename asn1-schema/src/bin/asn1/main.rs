//! The `asn1` command. Each subcommand is a module with its `Arguments` and their `run`.

mod convert;
mod dump;
mod import;
mod input;
mod rules;
mod samples;
mod terminal;
mod wording;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Why a subcommand failed.
enum Failure {
    /// Shown as it is: it has its own headings.
    Schema(asn1_schema::Error),
    /// A message could not be read, decoded or encoded.
    Input(String),
    /// The errors have been shown.
    Reported,
    /// The arguments do not go together.
    Call(&'static str),
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<asn1_schema::Error> for Failure {
    fn from(error: asn1_schema::Error) -> Self {
        Self::Schema(error)
    }
}

/// Tools for ASN.1 schemas and messages
#[derive(Parser)]
#[command(name = "asn1", version)]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write Rust types for the modules of a schema
    Import(import::Arguments),
    /// Write a message in other encoding rules, as JSON or XML, or in value notation
    Convert(convert::Arguments),
    /// Show any BER or DER as a tree, without a schema
    Dump(dump::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Call::parse().command {
        Command::Import(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(),
        Command::Dump(arguments) => arguments.run(),
    };
    let message = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen enough, as `head` has.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => format!("error: cannot write the output: {error}"),
        Err(Failure::Call(cause)) => {
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{cause}\n")).exit()
        }
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Input(cause)) => format!("error: {cause}"),
        Err(Failure::Schema(error)) => error.to_string(),
    };
    _ = writeln!(io::stderr(), "{message}");
    ExitCode::FAILURE
}
