use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
}

fn main() {}
