use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Id {
    Short(u8),
    Long(u64),
}

fn main() {}
