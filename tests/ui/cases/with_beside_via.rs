use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Keys {
    #[asn1(via = u32, with = code)]
    first: char,
}

fn main() {}
