use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Wrong {
    #[asn1(real = binary32)]
    field: u32,
}

fn main() {}
