use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Inner {
    #[asn1(set)]
    a: u8,
    #[asn1(extension)]
    b: Option<bool>,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Other {
    #[asn1(set)]
    a: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Outer {
    inner: Option<Inner>,
    other: Other,
}

fn main() {}
