use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(open)]
enum Value<T> {
    #[asn1(key = 1)]
    Own(T),
}

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Attribute<T> {
    id: Vec<T>,
    #[asn1(defined_by = id)]
    value: u8,
}

fn main() {}
