use asn1_core::{Asn1Decode, Asn1Encode};

const LEVEL: bool = true;

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(default = LEVEL)]
    level: u8,
}

fn main() {}
