use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = 0..=7)]
    levels: Vec<u16>,
}

fn main() {}
