use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(default = true)]
    level: u8,
}

fn main() {}
