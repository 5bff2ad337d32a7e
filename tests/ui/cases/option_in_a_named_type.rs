use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Level(Option<u8>);

fn main() {}
