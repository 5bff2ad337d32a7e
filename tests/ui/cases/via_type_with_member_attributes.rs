use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(via = u8)]
struct Level {
    #[asn1(range = 0..=7)]
    value: u8,
}

fn main() {}
