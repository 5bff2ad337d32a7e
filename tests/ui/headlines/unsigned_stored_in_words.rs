use asn1_core::{Asn1Decode, Asn1Encode, Unsigned};

#[derive(Asn1Encode, Asn1Decode)]
struct Key {
    modulus: Unsigned<[u64; 4]>,
}

fn main() {}
