//! The time types and the IRIs. The comparison with asn1tools needs a `python3` that has it:
//! `cargo test --test times -- --ignored`.

mod derived;
mod forms;
mod peer;

use asn1_core::dynamic::{Schema, Type, Value};
use asn1_core::{Error, Jer, Xer};
use asn1_core_suite::Rule;
use asn1_schema::Import;

fn schema(ty: &str) -> Schema {
    let module = format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN T ::= {ty} END");
    Import::new().text("m.asn", module).load_with_warnings().unwrap().0
}

/// The value whose notation is `text`.
fn value<'s>(ty: Type<'s>, text: &str) -> Result<Value<'s>, Error> {
    ty.decode::<Jer>(format!("\"{text}\"").as_bytes())
}

fn encode(rules: &str, ty: Type<'_>, value: &Value<'_>) -> Result<Vec<u8>, Error> {
    match rules {
        "jer" => ty.encode::<Jer>(value),
        "xer" => ty.encode::<Xer>(value),
        _ => Rule::named(rules).unwrap().encode_value(ty, value),
    }
}

fn decode<'s>(rules: &str, ty: Type<'s>, bytes: &[u8]) -> Result<Value<'s>, Error> {
    match rules {
        "jer" => ty.decode::<Jer>(bytes),
        "xer" => ty.decode::<Xer>(bytes),
        _ => Rule::named(rules).unwrap().decode_value(ty, bytes),
    }
}
