use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1)]
    Count(u8),
}

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Attribute {
    class: u8,
    id: u8,
    #[asn1(defined_by = (class, id))]
    value: Value,
}

fn main() {}
