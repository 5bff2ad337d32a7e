use asn1_core::{Asn1Decode, Asn1Encode, Secret};

#[derive(Asn1Encode, Asn1Decode)]
struct Keys<'a> {
    keys: &'a [Secret<[u8; 32]>],
}

fn main() {}
