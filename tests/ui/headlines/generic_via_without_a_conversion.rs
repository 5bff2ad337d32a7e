use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Entry<T> {
    #[asn1(via = u8)]
    values: Vec<T>,
}

fn main() {}
