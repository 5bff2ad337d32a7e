use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Value {
    #[asn1(key = asn1_core::oid!("2.5.29."))]
    Critical(bool),
}

fn main() {}
