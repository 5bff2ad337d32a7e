use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Wrong {
    #[asn1(range(0..=5, within = 7..=9))]
    field: u8,
}

fn main() {}
