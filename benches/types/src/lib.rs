//! The benchmarks' messages as asn1-core types. All here is generic over the rules, so each suite
//! compiles only the codecs that it times.

pub mod narrow;
pub mod suite;
pub mod wide;

use asn1_core::{Asn1Decode, Asn1Encode};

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
