use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Id {
    Number(Option<u8>),
    Name(String),
}

fn main() {}
