use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits)]
struct Usage {
    #[asn1(bit = "3")]
    sign: bool,
}

fn main() {}
