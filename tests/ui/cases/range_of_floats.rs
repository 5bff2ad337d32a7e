use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = 0.5..=7.5)]
    level: f32,
}

fn main() {}
