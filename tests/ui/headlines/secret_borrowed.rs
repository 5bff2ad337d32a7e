use asn1_core::{Asn1Decode, Secret};

#[derive(Asn1Decode)]
struct Key<'a> {
    bytes: Secret<&'a [u8]>,
}

fn main() {}
