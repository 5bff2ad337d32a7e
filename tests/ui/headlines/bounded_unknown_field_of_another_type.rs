use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

trait Signed {}

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(extensible)]
struct Envelope<T: Signed> {
    serial: u8,
    #[asn1(unknown)]
    later: Vec<T>,
}

fn main() {}
