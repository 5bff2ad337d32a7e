use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(range = 0..=7)]
struct Level(u8);

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = 8..=9)]
    level: Level,
}

fn main() {}
