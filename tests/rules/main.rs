//! Canonical PER, and the properties that it shares with XER and value notation.

mod canonical_per;
mod properties;
#[path = "../differential/random.rs"]
mod random;

use asn1_schema::Import;
use asn1_schema::notation::Notation;

fn module(types: &str) -> String {
    format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN {types} END")
}

fn notation(types: &str) -> Notation {
    Import::new().text("m.asn", module(types)).notation().unwrap()
}
