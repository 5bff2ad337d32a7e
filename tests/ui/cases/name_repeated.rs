use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    level: u8,
    #[asn1(name = "level")]
    height: u8,
}

fn main() {}
