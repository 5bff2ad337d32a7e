use asn1_core::{Asn1Decode, Secret};

#[derive(Asn1Decode)]
struct Keys<'a> {
    keys: &'a [Secret<[u8; 32]>],
}

fn main() {}
