//! Bounds at the ends of Rust's integers, contents without a type, and lists that constrain
//! themselves. The bytes are worked out from X.690 and X.691.

use std::fmt::Debug;

use asn1_core::dynamic::Schema;
use asn1_core::{Asn1Encode, Compact, DecodeOwned, Der, Rules, Uper};

use self::imported::edges::*;
use crate::hex::unhex;

mod imported {
    include!(concat!(env!("OUT_DIR"), "/edges.rs"));
    include!(concat!(env!("OUT_DIR"), "/edges_blob.rs"));
}

/// The value of `hex` as the type `name`, on which all three strategies agree and which each writes back.
fn read<R: Rules, T: Asn1Encode + DecodeOwned + Debug + PartialEq>(
    name: &str,
    hex: &str,
) -> Option<T> {
    let (bytes, schema) = (unhex(hex), Schema::from_bytes(imported::SCHEMA).unwrap());
    let (value, ty) = (T::decode::<R>(&bytes).ok(), schema.get(name).unwrap());
    assert_eq!(T::decode::<Compact<R>>(&bytes).ok(), value);
    let interpreted = ty.decode::<R>(&bytes).ok().map(|value| ty.encode::<R>(&value).unwrap());
    assert_eq!(value.as_ref().map(|value| value.encode::<R>().unwrap()), interpreted);
    assert!(interpreted.is_none_or(|written| written == bytes));
    value
}

#[test]
fn a_lone_negative_number_is_a_bound_a_default_and_a_key() {
    assert_eq!(read::<Der, _>("Minus", "0201f9"), Some(Minus(-7)));
    assert_eq!(read::<Der, Minus>("Minus", "020107"), None);
    let lone: Lone = read::<Der, _>("Lone", "3016 0201f9 0201f9 30030201f9 0209ff7f ff*7").unwrap();
    assert_eq!((lone.a, lone.b, lone.c, lone.d.0), (-7, -7, vec![-7], i128::from(i64::MIN) - 1));
    assert!(lone.e == -7 && lone.f.0 == u128::MAX && lone.g == u128::MAX);
    let keyed: Keyed = read::<Der, _>("Keyed", "3006 0201f9 0101ff").unwrap();
    assert_eq!(keyed.value, Kinds::Boolean(true));
}

#[test]
fn the_widest_ranges_are_rusts_widest_integers() {
    assert_eq!(read::<Uper, _>("Signed", "00*16"), Some(Signed(i128::MIN)));
    assert_eq!(read::<Uper, _>("Signed", "ff*16"), Some(Signed(i128::MAX)));
    assert_eq!(read::<Uper, _>("Unsigned", "ff*16"), Some(Unsigned(MOST)));
    assert_eq!(read::<Der, Unsigned>("Unsigned", "0211 01 00*16"), None);
    assert!(read::<Der, Both>("Both", "020100").unwrap().0 == Both::ZERO && BOTH == 0);
}

#[test]
fn named_numbers_are_held_in_an_integer_that_their_subtypes_fit() {
    assert_eq!(read::<Uper, _>("Counter", "ff*8"), Some(Counter(Named(u64::MAX.into()))));
    assert_eq!(read::<Der, _>("Named", "0201ff"), Some(Named::NONE));
    assert_eq!(read::<Uper, _>("Uuid", "ff*16"), Some(Uuid(Code(u128::MAX))));
    assert_eq!(read::<Der, _>("Code", "020100"), Some(Code::NIL));
}

#[test]
fn contents_that_have_no_type_are_a_plain_string() {
    let plain: Sealed = read::<Der, _>("Sealed", "300a 020101 030200ab 0401cd").unwrap();
    assert!(matches!(plain.seal.0, Algs::Unknown(any) if any.as_bytes() == [0xab]));
    assert_eq!(plain.other, [0xcd]);
    let typed: Sealed = read::<Der, _>("Sealed", "300b 020102 0304000101ff 0400").unwrap();
    assert_eq!(typed.seal.0, Algs::Boolean(true));
    assert_eq!(read::<Der, Sealed>("Sealed", "3009 020102 030200ab 0400"), None);
}

#[test]
fn a_list_may_constrain_itself_as_its_element() {
    // A length of three, and then three sizes of two bits each.
    assert_eq!(read::<Uper, Tree>("Tree", "03 00").unwrap().0.len(), 3);
    assert_eq!(read::<Der, Tree>("Tree", "3008 3006 3000*3"), None);
    assert!(read::<Der, Forest>("Forest", "3006 3002 3000 3000").is_some());
    assert_eq!(read::<Der, Forest>("Forest", "3006 3004 3000 3000"), None);
}
