use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Filter<T> {
    Not(Box<Filter<T>>),
    Equal(T),
}

fn main() {}
