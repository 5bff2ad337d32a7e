use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Filter {
    Not(Box<Filter>),
    Present(String),
}

fn main() {}
