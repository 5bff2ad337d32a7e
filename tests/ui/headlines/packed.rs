use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[repr(C, packed)]
struct Reading {
    site: u8,
    level: u16,
    time: u32,
}

fn main() {}
