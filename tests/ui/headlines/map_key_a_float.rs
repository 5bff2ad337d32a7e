use std::collections::BTreeMap;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Curve {
    points: BTreeMap<f64, u8>,
}

fn main() {}
