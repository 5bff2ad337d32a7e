use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

trait Signed {}

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
enum Envelope<T: Signed> {
    Empty,
    Marked(Vec<(T, char)>),
}

fn main() {}
