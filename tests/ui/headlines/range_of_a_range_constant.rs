use std::ops::RangeInclusive;

use asn1_core::{Asn1Decode, Asn1Encode};

const LEVELS: RangeInclusive<u8> = 0..=7;

#[derive(Asn1Encode, Asn1Decode)]
struct Reading {
    #[asn1(range = LEVELS)]
    level: u8,
}

fn main() {}
