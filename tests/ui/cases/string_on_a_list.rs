use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(string = ia5)]
    sites: Vec<String>,
}

fn main() {}
