use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

trait Signed {}

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Envelope<T: Signed> {
    #[asn1(via = u8)]
    bodies: Vec<T>,
}

fn main() {}
