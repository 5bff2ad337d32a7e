use asn1_core::{Asn1Decode, Asn1Encode, Oid};

#[derive(Asn1Encode, Asn1Decode)]
struct Names {
    pairs: Vec<(u8, [Oid<&'static [u8]>; 2])>,
}

fn main() {}
