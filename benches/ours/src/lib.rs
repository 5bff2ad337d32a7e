//! The synthetic messages as asn1-core types. All here is generic over the rules.

pub mod narrow;
pub mod wide;

use asn1_core::{Asn1Decode, Asn1Encode, Rules};
use harness::{Codec, Messages, Worker};

/// A message with strings, optional fields and extension additions.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
pub struct Report {
    id: u32,
    name: String,
    #[asn1(string = ia5, size = 1..=32)]
    site: String,
    payload: Vec<u8>,
    active: bool,
    #[asn1(range = 0..=100)]
    level: Option<u8>,
    note: Option<String>,
    #[asn1(extension)]
    battery: Option<u8>,
    #[asn1(extension)]
    uptime: Option<u32>,
}

/// Decodes into a new value, and encodes into a reused buffer.
pub fn fresh<R: Rules, T>(messages: Messages) -> Codec
where
    T: Asn1Encode + Asn1Decode<'static> + 'static,
{
    Codec::new(messages, |bytes| T::decode::<R>(bytes), |value, out| value.encode_to::<R>(out))
}

/// Adds the sides that PER and OER have in common, for the workloads whose names start with `rules`.
pub fn add_narrow<R: Rules>(worker: &mut Worker, rules: &str, side: &str) {
    let mut add = |shape, prepare| worker.side(&format!("{rules}/{shape}"), side, prepare);
    add("sequence", fresh::<R, narrow::Sequence>);
    add("set", fresh::<R, narrow::Set>);
    add("choice", fresh::<R, narrow::Choice>);
    add("short-list", fresh::<R, narrow::List>);
    add("long-list", fresh::<R, narrow::List>);
    add("wide", fresh::<R, wide::Sequence>);
    add("report", fresh::<R, Report>);
}
