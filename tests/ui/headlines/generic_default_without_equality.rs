use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Batch<T> {
    #[asn1(default = Vec::<T>::new())]
    values: Vec<T>,
}

fn main() {}
