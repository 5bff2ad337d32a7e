use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    low: Option<u8>,
    high: u8,
}

fn main() {}
