//! Each rule sees its own effective constraint, and all check the true one. The bytes of
//! `constraints.tsv` are worked out from X.691 and X.696.

mod random;
mod release;
mod written;

use std::collections::BTreeSet;
use std::marker::PhantomData;

use asn1_core::dynamic::{Export, Schema, Type};
use asn1_core::{
    Aper, Asn1Decode, Asn1Encode, Asn1Schema, Coer, Compact, DecodeOwned, Der, Error, ErrorKind,
    Jer, Oer, Options, Rules, Uper, max_encoded_len,
};
use asn1_schema::Import;

use crate::hex::{hex, unhex};

include!(concat!(env!("OUT_DIR"), "/constraints.rs"));

const SCHEMA: &str = include_str!("constraints.asn");
const TABLE: &str = include_str!("constraints.tsv");

/// The cells of each line of a table, without its heading.
fn cells(table: &str) -> impl Iterator<Item = [&str; 5]> {
    table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')).try_into().unwrap())
}

fn load(text: &str) -> Schema {
    Import::new().text("m.asn", text).load().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A type in one of the strategies.
trait Strategy: Copy {
    /// Decodes `bytes`, and gives the outcome of encoding that value.
    fn convert<A: Rules, B: Rules>(self, options: Options, bytes: &[u8]) -> Result<Written, Error>;
}

type Written = Result<Vec<u8>, Error>;

impl Strategy for Type<'_> {
    fn convert<A: Rules, B: Rules>(self, options: Options, bytes: &[u8]) -> Result<Written, Error> {
        Ok(self.encode::<B>(&self.options(options).decode::<A>(bytes)?))
    }
}

impl<T: Asn1Encode + DecodeOwned> Strategy for PhantomData<T> {
    fn convert<A: Rules, B: Rules>(self, options: Options, bytes: &[u8]) -> Result<Written, Error> {
        Ok(options.decode::<A, T>(bytes)?.encode::<B>())
    }
}

/// Holds the type to one row in the rules `R`. If `bytes` is `-`, any that read back will do.
fn check_in<R: Rules>(it: impl Strategy, [name, verdict, json, ..]: [&str; 5], bytes: &str) {
    let (strict, place) = (Options::new(), format!("{name} {json} in {}", R::NAME));
    let written = it.convert::<Jer, R>(strict.lenient(true), json.as_bytes());
    if verdict == "valid" {
        let written = written.expect(&place).expect(&place);
        assert!(bytes == "-" || hex(&written) == bytes, "{place}: {}", hex(&written));
        let read = it.convert::<R, Jer>(strict, &written).expect(&place).expect(&place);
        return assert_eq!(str::from_utf8(&read), Ok(json), "{place}");
    }
    // An array cannot hold a value of another size, so there is none to refuse to encode.
    let mut errors = Vec::from_iter(written.map(|written| written.expect_err(&place)));
    errors.push(it.convert::<Jer, R>(strict, json.as_bytes()).expect_err(&place));
    if bytes != "-" {
        errors.push(it.convert::<R, Jer>(strict, &unhex(bytes)).expect_err(&place));
    }
    assert!(
        errors.iter().all(|error| error.kind() == ErrorKind::Constraint),
        "{place}: {errors:?}"
    );
}

/// Holds the type to the rows of `name`.
fn check(it: impl Strategy, name: &str) {
    let rows = Vec::from_iter(cells(TABLE).filter(|row| row[0] == name));
    assert!(!rows.is_empty(), "{name}");
    for row @ [.., uper, oer] in rows {
        check_in::<Uper>(it, row, uper);
        check_in::<Compact<Uper>>(it, row, uper);
        check_in::<Coer>(it, row, oer);
        check_in::<Compact<Oer>>(it, row, oer);
        check_in::<Aper>(it, row, "-");
        check_in::<Der>(it, row, "-");
    }
}

fn check_all(schema: &Schema) {
    let names = BTreeSet::from_iter(cells(TABLE).map(|row| row[0]));
    names.into_iter().for_each(|name| check(schema.get(name).unwrap(), name));
}

#[test]
fn the_interpreter_gives_each_rule_its_constraint() {
    check_all(&load(SCHEMA));
}

#[test]
fn a_printed_schema_has_the_same_constraints() {
    check_all(&load(&load(SCHEMA).to_asn1()));
}

#[test]
fn imported_types_give_each_rule_its_constraint() {
    macro_rules! check {
        ($($name:ident)*) => { $(check(PhantomData::<constraints::$name>, stringify!($name));)* };
    }
    check!(
        Narrowed Serial Reopened Closed Signed Both SmallOdd Pair Byte Marks Few Letters Lettered
        Sized Cut NotZero Holed NoB Contained ContainedPair Hidden HiddenSized Foreign Digits Couple
        Either Single Double Halved Huge Growing Decimal Embedded Unrestricted Agreed AgreedText
    );
}

#[test]
fn written_types_and_their_exports_give_each_rule_its_constraint() {
    fn check_written<T: Asn1Schema + DecodeOwned>(name: &str) {
        check(PhantomData::<T>, name);
        let exported = Export::new("M").with::<T>().to_schema().unwrap();
        check(exported.get(name).unwrap(), name);
        check(load(&exported.to_asn1()).get(name).unwrap(), name);
    }
    macro_rules! check {
        ($($name:ident)*) => { $(check_written::<written::$name>(stringify!($name));)* };
    }
    check!(
        Narrowed Serial Reopened Closed Signed Both SmallOdd Pair Byte Marks Few Letters Lettered
        Sized Cut NotZero NoB Contained ContainedPair Hidden HiddenSized Single Double Halved Decimal
    );
}

#[test]
fn the_greatest_length_follows_the_constraint_of_each_rule() {
    use written::*;
    assert_eq!([max_encoded_len::<Oer, Narrowed>(), max_encoded_len::<Uper, Narrowed>()], [1, 3]);
    assert_eq!([max_encoded_len::<Oer, Contained>(), max_encoded_len::<Uper, Contained>()], [2, 1]);
    assert_eq!([max_encoded_len::<Oer, Pair>(), max_encoded_len::<Oer, ContainedPair>()], [2, 3]);
    assert_eq!([max_encoded_len::<Oer, Single>(), max_encoded_len::<Oer, Double>()], [4, 8]);
    let longest = Decimal(-2.225_073_858_507_201_4e-308).encode::<Der>().unwrap();
    assert_eq!(longest, b"\x09\x19\x03-22250738585072014.E-324");
    assert_eq!(max_encoded_len::<Der, Decimal>(), longest.len());
}

#[test]
fn a_decimal_f32_has_its_own_shortest_digits() {
    assert_eq!(written::ShortDecimal(0.1).encode::<Der>().unwrap(), b"\x09\x06\x031.E-1");
}

#[test]
fn a_format_of_ieee_754_changes_no_value() {
    let refused = constraints::Single(0.1).encode::<Oer>().unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Constraint);
    // JER reads the nearest binary32, whose mantissa is too long for this type.
    let lifted = asn1_core::Options::new().allow(asn1_core::Allow::CONSTRAINTS);
    let typed: constraints::Single = lifted.decode::<Jer, _>(b"0.1").unwrap();
    assert_eq!(typed.0, f64::from(f32::from_bits(0x3dcc_cccd)));
    assert_eq!(typed.encode::<Oer>().unwrap_err().kind(), ErrorKind::Constraint);
    assert_eq!(hex(&written::Single(-0.0).encode::<Oer>().unwrap()), "80000000");
    assert_eq!(hex(&written::Single(-f32::NAN).encode::<Coer>().unwrap()), "7fc00000");

    let read = |bytes| written::ShortDouble::decode::<Oer>(&unhex(bytes));
    assert_eq!(read("3ff8000000000000").unwrap().0, 1.5);
    assert_eq!(read("3fb999999999999a").unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(read("7fefffffffffffff").unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(read("0000000000000001").unwrap_err().kind(), ErrorKind::Overflow);
    assert!(read("3fb99999").is_err());
}

#[test]
fn ber_sends_a_predefined_identification() {
    let bytes = unhex("2b07a00285008201ab");
    let value = constraints::Embedded::decode::<Der>(&bytes).unwrap();
    assert_eq!((value.data_value.as_slice(), value.encode::<Der>().unwrap()), (&[0xab][..], bytes));
    assert!(constraints::Embedded::decode::<Der>(&unhex("2b08a0038201078201ab")).is_err());

    let mut agreed = constraints::Agreed::decode::<Uper>(&unhex("01cd")).unwrap();
    agreed.decode_into::<Oer>(&unhex("01ab")).unwrap();
    assert_eq!(hex(&agreed.encode::<Der>().unwrap()), "2b0fa00aa00880022a03810251018201ab");
}
