use std::borrow::Cow;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    site: Cow<'static, str>,
}

fn main() {}
