use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Keys {
    #[asn1(via = char)]
    first: u32,
}

fn main() {}
