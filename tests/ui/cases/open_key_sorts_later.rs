use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Setting {
    #[asn1(implicit = 1)]
    id: u8,
    #[asn1(explicit = 0, defined_by = id)]
    value: Value,
}

fn main() {}
