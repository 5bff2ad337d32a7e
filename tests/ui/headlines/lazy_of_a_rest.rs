use asn1_core::{Asn1Decode, Lazy, Rest};

#[derive(Asn1Decode)]
struct Token {
    id: u8,
    inner: Lazy<Rest>,
}

fn main() {}
