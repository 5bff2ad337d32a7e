use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Power {
    battery: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
struct Reading {
    #[asn1(extension_group)]
    power: Power,
}

fn main() {}
