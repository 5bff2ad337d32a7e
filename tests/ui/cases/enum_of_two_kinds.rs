use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(integer, choice)]
enum Mode {
    On,
}

fn main() {}
