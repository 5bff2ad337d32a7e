use std::collections::BTreeSet;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Entry<T> {
    values: BTreeSet<T>,
}

fn main() {}
