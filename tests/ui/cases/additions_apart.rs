use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Reading {
    #[asn1(extension)]
    battery: Option<u8>,
    level: u8,
    #[asn1(extension)]
    site: Option<String>,
}

fn main() {}
