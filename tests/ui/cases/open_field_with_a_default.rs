use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
}

#[derive(Asn1Encode, Asn1Decode)]
struct Setting {
    id: u8,
    #[asn1(defined_by = id, default)]
    value: Value,
}

fn main() {}
