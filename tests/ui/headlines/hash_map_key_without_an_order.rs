use std::collections::HashMap;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(PartialEq, Eq, Hash, Asn1Encode, Asn1Decode)]
struct Id(u8);

#[derive(Asn1Encode, Asn1Decode)]
struct Table {
    rows: HashMap<Id, bool>,
}

fn main() {}
