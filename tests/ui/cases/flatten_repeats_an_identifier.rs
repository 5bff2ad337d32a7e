use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Outcome {
    code: u8,
}

#[derive(Asn1Encode)]
struct Reply {
    code: bool,
    #[asn1(flatten)]
    outcome: Outcome,
}

fn main() {}
