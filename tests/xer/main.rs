//! XER. The tests of the corpus need `ASN1_CORPUS`, asn1c, a C compiler and a `python3` with
//! asn1tools: `cargo test --test xer -- --ignored`.

mod corpus;
mod derived;
mod forms;
mod limits;
mod reading;

use asn1_core::dynamic::Schema;
use asn1_schema::Import;

fn schema(types: &str) -> Schema {
    let module = format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN {types} END");
    Import::new().text("m.asn", module).load().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}
