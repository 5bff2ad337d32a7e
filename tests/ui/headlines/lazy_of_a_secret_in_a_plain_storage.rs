use asn1_core::{Asn1Decode, Lazy, Secret};

#[derive(Asn1Decode)]
struct Key {
    bytes: Lazy<Secret<Vec<u8>>>,
}

fn main() {}
