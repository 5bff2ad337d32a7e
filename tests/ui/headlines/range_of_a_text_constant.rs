use asn1_core::{Asn1Decode, Asn1Encode};

const MOST: &str = "9";

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = 0..=MOST)]
    level: u8,
}

fn main() {}
