use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(default = "a".into())]
    site: u8,
}

fn main() {}
