use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(integer, range = 0..=1)]
enum Version {
    V1,
    V2,
    V3,
}

fn main() {}
