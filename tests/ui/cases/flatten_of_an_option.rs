use asn1_core::Asn1Encode;

#[derive(Asn1Encode)]
struct Outcome {
    code: u8,
}

#[derive(Asn1Encode)]
struct Reply {
    #[asn1(flatten)]
    outcome: Option<Outcome>,
}

fn main() {}
