//! Ten integers with small ranges.

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
pub struct Sequence {
    #[asn1(range = 0..=7)]
    a: u8,
    #[asn1(range = 0..=255)]
    b: u8,
    #[asn1(range = 1..=1000)]
    c: u16,
    #[asn1(range = 0..=65535)]
    d: u16,
    #[asn1(range = 0..=1)]
    e: u8,
    #[asn1(range = 0..=15)]
    f: u8,
    #[asn1(range = -50..=50)]
    g: i8,
    #[asn1(range = 0..=4095)]
    h: u16,
    #[asn1(range = 1..=32)]
    i: u8,
    #[asn1(range = 0..=100)]
    j: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set, automatic_tags)]
pub struct Set {
    #[asn1(range = 0..=7)]
    a: u8,
    #[asn1(range = 0..=255)]
    b: u8,
    #[asn1(range = 1..=1000)]
    c: u16,
    #[asn1(range = 0..=65535)]
    d: u16,
    #[asn1(range = 0..=1)]
    e: u8,
    #[asn1(range = 0..=15)]
    f: u8,
    #[asn1(range = -50..=50)]
    g: i8,
    #[asn1(range = 0..=4095)]
    h: u16,
    #[asn1(range = 1..=32)]
    i: u8,
    #[asn1(range = 0..=100)]
    j: u8,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub enum Choice {
    #[asn1(range = 0..=7)]
    A(u8),
    #[asn1(range = 0..=255)]
    B(u8),
    #[asn1(range = 1..=1000)]
    C(u16),
    #[asn1(range = 0..=65535)]
    D(u16),
    #[asn1(range = 0..=1)]
    E(u8),
    #[asn1(range = 0..=15)]
    F(u8),
    #[asn1(range = -50..=50)]
    G(i8),
    #[asn1(range = 0..=4095)]
    H(u16),
    #[asn1(range = 1..=32)]
    I(u8),
    #[asn1(range = 0..=100)]
    J(u8),
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct List(#[asn1(each(range = 1..=1000))] Vec<u16>);
