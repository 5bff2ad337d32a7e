use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(bits, size = 8)]
    mask: i8,
}

fn main() {}
