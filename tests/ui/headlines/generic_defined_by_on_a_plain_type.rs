use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Attribute<T> {
    id: u8,
    #[asn1(defined_by = id)]
    values: Vec<T>,
}

fn main() {}
