use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(allow(characters, padding))]
    site: String,
}

#[derive(Asn1Encode, Asn1Decode)]
enum Site {
    Name(#[asn1(allow(long_tags))] String),
}

fn main() {}
