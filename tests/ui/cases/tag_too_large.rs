use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(implicit = 4294967296)]
    level: u8,
}

fn main() {}
