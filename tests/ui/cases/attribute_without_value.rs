use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(implicit)]
    level: u8,
    #[asn1(string)]
    site: String,
    #[asn1(size)]
    data: Vec<u8>,
    #[asn1(each)]
    list: Vec<u16>,
}

fn main() {}
