use asn1_core::{Asn1Decode, Asn1Encode};

struct Site;

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    site: Site,
}

fn main() {}
