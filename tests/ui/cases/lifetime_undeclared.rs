use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Name {
    text: &'a str,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Person {
    name: Name,
}

fn main() {}
