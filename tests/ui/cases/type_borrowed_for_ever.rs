use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Name<'a>(&'a str);

#[derive(Asn1Encode, Asn1Decode)]
struct Person {
    names: Vec<Name<'static>>,
}

fn main() {}
