use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(integer)]
enum Version {
    V1,
    Other(u8),
}

fn main() {}
