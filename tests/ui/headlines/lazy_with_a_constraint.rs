use asn1_core::{Asn1Decode, Asn1Encode, Lazy};

#[derive(Asn1Encode, Asn1Decode)]
struct Crl {
    #[asn1(size = 1..)]
    serials: Lazy<Vec<u64>>,
}

fn main() {}
