//! The library's errors, in the words of the command.

use asn1_core::{Error, ErrorKind};

use crate::rules::Rule;

/// What is wrong, without its path or its offset. A user of the command has no Rust types.
pub fn reason(error: &Error) -> String {
    match error.kind() {
        ErrorKind::UnknownKey => "the schema lists no type for this key".to_owned(),
        ErrorKind::KeyMismatch => "the key does not select the type of this value".to_owned(),
        _ => {
            let text = error.reason().to_string();
            match text.split_once(" does not fit ") {
                Some((what, "its Rust type" | "a `usize`")) => {
                    format!("{what} is too large to hold")
                }
                _ => text,
            }
        }
    }
}

/// What is wrong and in which member, for where an offset would mislead.
pub fn cause(error: &Error) -> String {
    match error.path() {
        "" => reason(error),
        path => format!("{path}: {}", reason(error)),
    }
}

/// Why a message in the binary rules `rule` does not decode.
pub fn undecoded(rule: Rule, error: &Error) -> String {
    format!("cannot decode {}: {} at {} {}", rule.name, cause(error), rule.unit, error.offset())
}

/// The flag of `convert` that raises the limit of this `kind`, as a clause to append.
pub fn limit(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::DepthLimit => "; `--max-depth` raises the limit",
        ErrorKind::MemoryLimit | ErrorKind::LengthLimit => "; `--max-memory` raises the limit",
        _ => "",
    }
}

/// The flags of `convert` that take a decoder of `rule` past `error`, as a clause to append.
pub fn remedy(rule: Rule, error: &Error) -> String {
    let basic = rule.basic.filter(|_| error.kind() == ErrorKind::NotCanonical);
    match (error.lifted_by(), basic) {
        (Some(fault), _) => format!("; `--allow {fault}` admits this"),
        (None, Some(basic)) => format!("; `--from {basic}` does not ask for the canonical form"),
        (None, None) => limit(error.kind()).to_owned(),
    }
}
