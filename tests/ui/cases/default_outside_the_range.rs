use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(range = 1..=7, default = 0)]
    level: u8,
}

fn main() {}
