use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(named_bits)]
    mask: Vec<u8>,
}

fn main() {}
