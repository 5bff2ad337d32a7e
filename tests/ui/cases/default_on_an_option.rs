use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(default = 1)]
    level: Option<u8>,
}

fn main() {}
