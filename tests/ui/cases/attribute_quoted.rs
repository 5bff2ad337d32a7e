use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = "0..=7")]
    level: u8,
    #[asn1(implicit = "0", string = "ia5")]
    site: String,
    #[asn1(via = "u32")]
    unit: char,
}

fn main() {}
