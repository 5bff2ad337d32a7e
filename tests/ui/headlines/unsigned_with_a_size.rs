use asn1_core::{Asn1Decode, Asn1Encode, Unsigned};

#[derive(Asn1Encode, Asn1Decode)]
struct Signature {
    #[asn1(size = 32)]
    r: Unsigned,
}

fn main() {}
