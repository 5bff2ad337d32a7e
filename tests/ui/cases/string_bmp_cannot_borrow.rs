use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading<'a> {
    #[asn1(string = bmp)]
    site: &'a str,
}

fn main() {}
