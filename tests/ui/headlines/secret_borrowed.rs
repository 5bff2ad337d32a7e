use asn1_core::{Asn1Decode, Asn1Encode, Secret};

#[derive(Asn1Encode, Asn1Decode)]
struct Key<'a> {
    bytes: Secret<&'a [u8]>,
}

fn main() {}
