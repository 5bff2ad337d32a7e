use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Usage {
    sign: bool,
    #[asn1(bit = 0)]
    encrypt: bool,
}

fn main() {}
