use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(each(default = 0))]
    levels: Vec<u16>,
}

fn main() {}
