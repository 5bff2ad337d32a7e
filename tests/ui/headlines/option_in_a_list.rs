use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    levels: Vec<Option<u16>>,
}

fn main() {}
