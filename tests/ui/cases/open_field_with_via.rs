use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Setting {
    id: u8,
    #[asn1(defined_by = id, via = u8)]
    value: u16,
}

fn main() {}
