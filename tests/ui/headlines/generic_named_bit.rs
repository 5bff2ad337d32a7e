use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Rights<T> {
    read: bool,
    write: T,
}

fn main() {}
