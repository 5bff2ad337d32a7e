use std::borrow::Cow;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Id(u8);

#[derive(Asn1Encode, Asn1Decode)]
struct Route<'a> {
    stops: Cow<'a, [Id]>,
}

fn main() {}
