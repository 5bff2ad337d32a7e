use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Batch {
    #[asn1(default = vec![])]
    count: u8,
}

fn main() {}
