use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Batch<T: PartialEq> {
    #[asn1(default = T::new())]
    value: T,
}

fn main() {}
