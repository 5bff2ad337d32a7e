use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Level {
    Low,
    High,
    Low,
}

fn main() {}
