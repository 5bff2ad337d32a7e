use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Reading {
    low: u8,
    high: u8,
}

fn main() {}
