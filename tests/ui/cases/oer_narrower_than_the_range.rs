use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Wrong {
    #[asn1(range(0..=300, oer = 0..=255))]
    field: u16,
}

fn main() {}
