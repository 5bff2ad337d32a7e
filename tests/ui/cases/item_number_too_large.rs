use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[repr(u64)]
enum Mode {
    Last = u64::MAX,
}

fn main() {}
