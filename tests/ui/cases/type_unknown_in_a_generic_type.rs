use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading<'a, T: Clone> {
    site: &'a str,
    value: T,
    level: Levl,
}

fn main() {}
