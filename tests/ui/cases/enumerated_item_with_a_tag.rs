use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
enum Mode {
    #[asn1(implicit = 0)]
    On,
}

fn main() {}
