use asn1_core::{Asn1Decode, Asn1Encode, Lazy, Rest};

#[derive(Asn1Encode, Asn1Decode)]
struct Token {
    id: u8,
    inner: Lazy<Rest>,
}

fn main() {}
