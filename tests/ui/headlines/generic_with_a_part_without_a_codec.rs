use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Entry<'a, T> {
    pairs: &'a [(T, char)],
}

fn main() {}
