use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Outcome {
    code: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Reply {
    code: bool,
    #[asn1(flatten)]
    outcome: Outcome,
}

fn main() {}
