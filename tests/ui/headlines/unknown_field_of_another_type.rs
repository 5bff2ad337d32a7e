use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
struct Reading {
    #[asn1(unknown)]
    rest: Vec<u8>,
}

fn main() {}
