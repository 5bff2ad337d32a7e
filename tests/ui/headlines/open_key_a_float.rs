use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1.5)]
    Flag(bool),
}

fn main() {}
