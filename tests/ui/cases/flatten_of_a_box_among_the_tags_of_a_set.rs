use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Ends {
    #[asn1(implicit = 0)]
    low: Box<u8>,
    #[asn1(implicit = 2)]
    high: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set)]
struct Span {
    #[asn1(flatten)]
    ends: Ends,
    #[asn1(implicit = 1)]
    middle: u8,
}

fn main() {}
