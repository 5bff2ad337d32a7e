use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
enum Id {
    Number(u8),
    Name(String),
}

#[derive(Asn1Decode)]
struct Reading {
    id: Option<Id>,
    site: String,
}

fn main() {}
