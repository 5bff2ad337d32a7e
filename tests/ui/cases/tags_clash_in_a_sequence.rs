use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    low: Option<u8>,
    high: u8,
}

fn main() {}
