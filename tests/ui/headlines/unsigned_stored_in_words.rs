use asn1_core::{Asn1Decode, Unsigned};

#[derive(Asn1Decode)]
struct Key {
    modulus: Unsigned<[u64; 4]>,
}

fn main() {}
