use asn1_core::{Asn1Decode, Unsigned};

#[derive(Asn1Decode)]
struct Key {
    #[asn1(range = -1..=1)]
    exponent: Unsigned,
}

fn main() {}
