use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    Flag(bool),
}

fn main() {}
