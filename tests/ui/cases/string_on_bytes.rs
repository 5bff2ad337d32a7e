use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    #[asn1(string = ia5)]
    site: Vec<u8>,
}

fn main() {}
