use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(alphabet = '0'..='9')]
    level: u8,
}

fn main() {}
