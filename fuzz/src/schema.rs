//! The parser, the resolver and both emitters.
//!
//! An input is a byte that picks the memory, and the text of a schema.

use asn1_schema::{Import, Memory};

use crate::interpreter::CASES;

pub fn check(data: &[u8]) {
    let [memory, text @ ..] = data else { return };
    let memory = [Memory::Owned, Memory::Arena, Memory::Heapless][usize::from(*memory) % 3];
    let import = Import::new().text("m.asn", text).memory(memory);
    // Only an error that is our own fault, such as Rust that does not parse, has no place.
    match import.generate() {
        Ok(_) => drop(import.load_with_warnings().map(|(schema, _)| schema.to_asn1())),
        Err(error) => assert!(error.to_string().contains("m.asn:"), "{error}"),
    }
}

/// Whole modules, and each assignment of the cases in a module of its own.
pub fn seeds() -> Vec<Vec<u8>> {
    let whole = [
        include_str!("../../asn1-schema/tests/features.asn"),
        include_str!("../../tests/export/order.asn"),
        include_str!("../../tests/imported/recursive.asn"),
        concat!(
            include_str!("../../tests/imported/encoded.asn"),
            include_str!("../../tests/imported/moved.asn")
        ),
    ];
    let assignments = CASES.lines().filter(|line| line.contains("::=") && !line.contains("BEGIN"));
    let single =
        assignments.map(|line| format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN\n{line}\nEND"));
    let texts = whole.map(String::from).into_iter().chain(single);
    texts.map(|text| [&[0], text.as_bytes()].concat()).collect()
}
