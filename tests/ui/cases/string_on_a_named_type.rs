use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Site(String);

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(string = ia5)]
    site: Site,
}

fn main() {}
