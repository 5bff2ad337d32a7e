//! The faults of real senders: what each name admits, and what the errors say.

mod attribute;
mod causes;
mod damage;
mod names;
mod open_types;
mod order;
mod traffic;

use asn1_core::dynamic::Schema;
use asn1_core::{Allow, Compact, Error, Options, Rules};
use asn1_core_suite::{Message, unhex};
use asn1_schema::Import;

fn allowing(faults: Allow) -> Options {
    Options::new().allow(faults)
}

/// A module with implicit tags, in which `T` has this `definition`.
fn schema(definition: &str) -> Schema {
    let text = format!("M DEFINITIONS IMPLICIT TAGS ::= BEGIN T ::= {definition} END");
    Import::new().text("m.asn", text).load().unwrap()
}

/// What both strategies make of `input`.
#[track_caller]
fn derived<R: Rules, T: Message>(options: Options, input: &str) -> Result<T, Error> {
    let bytes = unhex(input);
    let (inlined, compact) =
        (options.decode::<R, T>(&bytes), options.decode::<Compact<R>, T>(&bytes));
    assert_eq!(format!("{inlined:?}"), format!("{compact:?}"));
    inlined
}

/// What the interpreter makes of `input` as a `T`, in value notation.
fn interpreted<R: Rules>(schema: &Schema, options: Options, input: &str) -> Result<String, Error> {
    let ty = schema.get("T").unwrap().options(options);
    ty.decode::<R>(&unhex(input)).map(|value| value.to_string())
}
