use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Id {
    Number(u8),
    Name(String),
}

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(implicit = 0)]
    id: Id,
}

fn main() {}
