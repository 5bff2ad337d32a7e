use std::borrow::Cow;

use asn1_core::Asn1Decode;

#[derive(Asn1Decode)]
struct Reading {
    site: Cow<'static, str>,
}

fn main() {}
