use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Wrong {
    #[asn1(predefined = asn1_core::oid!("1.2.3"))]
    field: Vec<u8>,
}

fn main() {}
