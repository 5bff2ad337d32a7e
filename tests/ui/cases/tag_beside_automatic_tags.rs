use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Reading {
    #[asn1(implicit = 5)]
    level: u8,
}

fn main() {}
