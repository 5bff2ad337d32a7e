use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(size = 5)]
    address: [u8; 4],
}

fn main() {}
