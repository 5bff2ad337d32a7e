use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Levels(Vec<u16>);

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(each(range = 0..=7))]
    levels: Levels,
}

fn main() {}
