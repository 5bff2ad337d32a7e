use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Site {
    name: String,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Reading<'a> {
    site: &'a Site,
}

fn main() {}
