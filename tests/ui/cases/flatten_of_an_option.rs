use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Outcome {
    code: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
struct Reply {
    #[asn1(flatten)]
    outcome: Option<Outcome>,
}

fn main() {}
