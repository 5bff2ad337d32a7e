use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

trait Signed {}

struct Extra<T>(T);

#[derive(Asn1Encode, Asn1Decode, Asn1Schema)]
struct Envelope<T: Signed> {
    body: T,
    #[asn1(implicit = 0, each(size = 1..=2))]
    extras: Option<Vec<Extra<T>>>,
}

fn main() {}
