use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = 1..=7, default = 0)]
    level: u8,
}

fn main() {}
