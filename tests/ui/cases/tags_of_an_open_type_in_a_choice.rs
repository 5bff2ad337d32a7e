use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
enum Value {
    Flag(bool),
    Other(asn1_core::Any),
}

fn main() {}
