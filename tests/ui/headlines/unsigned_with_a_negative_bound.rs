use asn1_core::{Asn1Decode, Asn1Encode, Unsigned};

#[derive(Asn1Encode, Asn1Decode)]
struct Key {
    #[asn1(range = -1..=1)]
    exponent: Unsigned,
}

fn main() {}
