use asn1_core::{Asn1Decode, Asn1Encode, Der, max_encoded_len};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    site: String,
}

fn main() {
    let _ = [0; max_encoded_len::<Der, Reading>()];
}
