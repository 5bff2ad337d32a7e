use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Readings<T> {
    #[asn1(each(via = u64))]
    values: Vec<T>,
}

fn main() {}
