use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(implicit = 0)]
    value: asn1_core::Any,
}

fn main() {}
