use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(string = teletex, each(range = 0..=7))]
    site: Vec<u8>,
}

fn main() {}
