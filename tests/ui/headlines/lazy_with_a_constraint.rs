use asn1_core::{Asn1Decode, Lazy};

#[derive(Asn1Decode)]
struct Crl {
    #[asn1(size = 1..)]
    serials: Lazy<Vec<u64>>,
}

fn main() {}
