use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(bits, keep_trailing_zeros)]
struct Usage {
    sign: bool,
}

fn main() {}
