use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Reading {
    rest: asn1_core::Any,
    level: u8,
}

fn main() {}
