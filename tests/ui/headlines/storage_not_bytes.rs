use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    serial: asn1_core::Integer<String>,
}

fn main() {}
