use asn1_core::{Asn1Decode, Asn1Encode, Der};

#[derive(Asn1Encode, Asn1Decode)]
struct Pair<T> {
    first: Option<T>,
    second: u8,
}

fn main() {
    Pair::<u8> { first: Some(1), second: 2 }.encode::<Der>().unwrap();
}
