use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Id {
    Number(u8),
    #[asn1(unknown)]
    Other(Vec<u8>),
}

fn main() {}
