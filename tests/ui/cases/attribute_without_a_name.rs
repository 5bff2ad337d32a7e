use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(0)]
    level: u8,
}

fn main() {}
