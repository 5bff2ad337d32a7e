use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
enum Id {
    Number(Option<u8>),
    Name(String),
}

fn main() {}
