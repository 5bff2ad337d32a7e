use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
struct Reading {
    #[asn1(unknown)]
    some: asn1_core::UnknownAdditions,
    #[asn1(unknown)]
    more: asn1_core::UnknownAdditions,
}

fn main() {}
