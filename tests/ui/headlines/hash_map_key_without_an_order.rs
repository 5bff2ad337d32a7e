use std::collections::HashMap;

use asn1_core::Asn1Encode;

#[derive(PartialEq, Eq, Hash, Asn1Encode)]
struct Id(u8);

#[derive(Asn1Encode)]
struct Table {
    rows: HashMap<Id, bool>,
}

fn main() {}
