use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(size = 4)]
    level: u32,
}

fn main() {}
