use asn1_core::{Asn1Decode, Unsigned};

#[derive(Asn1Decode)]
struct Signature {
    #[asn1(size = 32)]
    r: Unsigned,
}

fn main() {}
