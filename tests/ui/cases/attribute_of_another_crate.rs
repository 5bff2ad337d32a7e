use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(delegate, value("0..=7"))]
struct Level(u8);

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(context_specific = "0", type = "IA5String")]
    site: String,
}

fn main() {}
