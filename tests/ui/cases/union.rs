use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
union Reading {
    level: u8,
}

fn main() {}
