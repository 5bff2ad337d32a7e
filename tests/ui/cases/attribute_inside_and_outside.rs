use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(range = 0..=7)]
struct Level(#[asn1(range = 0..=9)] u8);

fn main() {}
