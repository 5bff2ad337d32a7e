use std::collections::BTreeSet;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Id(u8);

#[derive(Asn1Encode, Asn1Decode)]
struct Team {
    members: BTreeSet<Id>,
}

fn main() {}
