use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Usage {
    sign: bool,
    level: u8,
}

fn main() {}
