use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(string = bmp)]
struct Label([u8; 3]);

fn main() {}
