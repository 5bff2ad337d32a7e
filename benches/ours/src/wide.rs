//! Ten integers of one to four content bytes.

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
pub struct Sequence {
    a: i32,
    b: i32,
    c: i32,
    d: i32,
    e: i32,
    f: i32,
    g: i32,
    h: i32,
    i: i32,
    j: i32,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set, automatic_tags)]
pub struct Set {
    a: i32,
    b: i32,
    c: i32,
    d: i32,
    e: i32,
    f: i32,
    g: i32,
    h: i32,
    i: i32,
    j: i32,
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub enum Choice {
    A(i32),
    B(i32),
    C(i32),
    D(i32),
    E(i32),
    F(i32),
    G(i32),
    H(i32),
    I(i32),
    J(i32),
}

#[derive(Asn1Encode, Asn1Decode)]
pub struct List(Vec<i32>);
