use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Value {
    Flag(bool),
    Other(asn1_core::Any),
}

fn main() {}
