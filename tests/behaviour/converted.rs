//! `with`, `via` through `Clone`, and both in `each`.

use std::collections::{BTreeSet, HashSet};
use std::marker::PhantomData;
use std::time::Duration;

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::{hex, unhex};

use crate::expect::{is, kind, refusal};

mod seconds {
    use std::convert::Infallible;
    use std::time::Duration;

    pub fn encode(wait: &Duration) -> Result<u8, String> {
        u8::try_from(wait.as_secs()).map_err(|_| format!("{wait:?} is too long"))
    }

    pub fn decode(seconds: u8) -> Result<Duration, Infallible> {
        Ok(Duration::from_secs(seconds.into()))
    }
}

fn wait(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Timers {
    #[asn1(with = seconds, range = 1..=100)]
    first: Duration,
    #[asn1(with = seconds)]
    second: Option<Duration>,
    #[asn1(with = seconds, default = wait(9))]
    third: Duration,
    #[asn1(each(with = seconds, range = 0..=3), size = 0..=3)]
    retries: Option<Vec<Duration>>,
}

fn timers(first: u64) -> Timers {
    Timers { first: wait(first), second: None, third: wait(9), retries: Some(vec![wait(2)]) }
}

#[test]
fn a_module_converts_a_field_an_option_a_default_and_elements() {
    is(timers(1), "3008 800101 a303 020102");
    let full = Timers { second: Some(wait(2)), third: wait(3), retries: None, ..timers(1) };
    is(full, "3009 800101 810102 820103");
    // The preamble 001, seven bits of 4, a count of 01 and the element 10.
    let bytes = [0b001_00001, 0b00_01_10_00];
    assert_eq!(timers(5).encode::<Compact<Uper>>().unwrap(), bytes);
    assert_eq!(Timers::decode::<Compact<Uper>>(&bytes), Ok(timers(5)));
    assert_eq!(max_encoded_len::<Uper, Timers>(), 5);
    assert_eq!(refusal::<Timers>("3006 800101 820109").kind(), ErrorKind::NotCanonical);
}

#[test]
fn the_error_of_a_module_is_given_with_its_place() {
    let error = timers(300).encode::<Der>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
    let text = error.to_string();
    assert!(text.contains("Timers.first") && text.contains("300s is too long"), "{text}");
    assert_eq!(kind(timers(200).encode::<Der>()), ErrorKind::Constraint);
}

#[test]
fn an_export_has_the_type_that_a_module_gives() {
    let schema = Export::new("M").with::<Timers>().to_schema().unwrap();
    let ty = schema.get("Timers").unwrap();
    let value = ty.decode::<Uper>(&timers(5).encode::<Uper>().unwrap()).unwrap();
    assert_eq!(hex(&ty.encode::<Der>(&value).unwrap()), hex(&unhex("3008 800105 a303 020102")));
}

#[derive(Debug, PartialEq)]
struct Name<'a>(&'a str);

mod name {
    use super::Name;

    pub fn encode<'a>(name: &'a Name<'_>) -> Result<&'a [u8], &'static str> {
        Ok(name.0.as_bytes())
    }

    pub fn decode(octets: &[u8]) -> Result<Name<'_>, std::str::Utf8Error> {
        std::str::from_utf8(octets).map(Name)
    }
}

#[test]
fn a_module_can_lend_to_the_encoder_and_borrow_from_the_input() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    enum Who<'a> {
        Named(#[asn1(with = name)] Name<'a>),
    }

    assert_eq!(Who::Named(Name("a")).encode::<Der>().unwrap(), b"\x04\x01a");
    assert_eq!(Who::decode::<Der>(b"\x04\x01a"), Ok(Who::Named(Name("a"))));
    assert_eq!(kind(Who::decode::<Der>(b"\x04\x01\xff")), ErrorKind::Rejected);
}

/// Converts by value only, as `char` does to `u32`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Digit(u8);

impl From<Digit> for u8 {
    fn from(digit: Digit) -> Self {
        digit.0
    }
}

impl From<u8> for Digit {
    fn from(number: u8) -> Self {
        Self(number % 10)
    }
}

#[test]
fn via_clones_where_there_is_no_conversion_from_a_reference() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Keys(#[asn1(via = u32)] char, #[asn1(via = u8)] Option<Digit>);

    is(Keys('a', Some(Digit(4))), "3006 020161 020104");
    is(Keys('a', None), "3003 020161");
    assert_eq!(refusal::<Keys>("3005 020300d800").kind(), ErrorKind::Rejected);
}

#[test]
fn via_converts_the_elements_of_arrays_nested_lists_and_sets() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(each(each(via = u8)))]
    struct Rows(Vec<[Digit; 2]>);

    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Sets(#[asn1(each(via = u8))] BTreeSet<Digit>, #[asn1(each(via = u8))] HashSet<Digit>);

    is(Rows(vec![[Digit(1), Digit(2)]]), "3008 3006 020101 020102");
    let sets = Sets([Digit(1)].into(), [Digit(3), Digit(2)].into());
    assert_eq!(sets.encode::<Oer>().unwrap(), [1, 1, 1, 1, 2, 2, 3]);
    is(sets, "300d 3103 020101 3106 020102 020103");
    // 1 and 11 become the same digit.
    assert_eq!(refusal::<Sets>("300a 3106 020101 02010b 3100").kind(), ErrorKind::Duplicate);
}

#[test]
fn the_wire_type_of_elements_may_have_generic_arguments() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Names(#[asn1(each(via = Box<str>, string = ia5))] Vec<String>);

    is(Names(vec!["a".into()]), "3003 160161");
}

#[test]
fn whole_seconds_drops_a_fraction_and_refuses_to_read_one() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(whole_seconds)]
    struct Stamp(std::time::SystemTime);

    let stamp = |millis| Stamp(std::time::UNIX_EPOCH + Duration::from_millis(millis));
    assert_eq!(stamp(1999).encode::<Der>().unwrap(), b"\x18\x0f19700101000001Z");
    assert_eq!(stamp(1999).encode::<Compact<Oer>>().unwrap(), b"\x0f19700101000001Z");
    assert_eq!(Stamp::decode::<Der>(b"\x18\x0f19700101000001Z"), Ok(stamp(1000)));
    let error = Stamp::decode::<Ber>(b"\x18\x1119700101000001.5Z").unwrap_err();
    assert!(error.to_string().contains("fraction"), "{error}");
}

#[test]
fn a_parameter_that_only_reaches_a_phantom_needs_no_codec() {
    #[derive(Debug, PartialEq)]
    struct NoCodec;

    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Id<T>(u8, PhantomData<T>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Node<T> {
        id: Id<T>,
        links: Vec<Id<T>>,
        next: Option<Box<Node<T>>>,
    }

    let node = Node::<NoCodec> { id: Id(1, PhantomData), links: Vec::new(), next: None };
    is(node, "3007 3003020101 3000");
}
