use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
#[asn1(set)]
struct Reading {
    low: u8,
    high: u8,
}

fn main() {}
