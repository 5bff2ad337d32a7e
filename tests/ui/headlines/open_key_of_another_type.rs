use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
}

#[derive(Asn1Encode, Asn1Decode)]
struct Setting {
    id: bool,
    #[asn1(defined_by = id)]
    value: Value,
}

fn main() {}
