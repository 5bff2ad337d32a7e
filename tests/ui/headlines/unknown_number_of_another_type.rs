use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(integer)]
enum Version {
    First,
    #[asn1(unknown)]
    Other(String),
}

fn main() {}
