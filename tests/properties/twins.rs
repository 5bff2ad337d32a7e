//! One ASN.1 type held in owned, borrowed, arena and heapless Rust types.

use std::borrow::Cow;

use asn1_core::{
    Asn1Decode, Asn1Encode, BitString, Error, ErrorKind, Integer, Oid, Options, UnknownAdditions,
};
use asn1_core_suite::{Rule, hex, with_rule};

use crate::random::{Sample, Source, rounds};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Record<Text, Octets: AsRef<[u8]>, List, Pointer> {
    flag: Option<bool>,
    #[asn1(size = 0..=6)]
    utf8: Text,
    #[asn1(string = ia5, size = 0..=6, default = "a")]
    ia5: Text,
    #[asn1(size = 0..=40)]
    octets: Octets,
    number: Integer<Octets>,
    bits: BitString<Octets>,
    oid: Oid<Octets>,
    #[asn1(size = 0..=4)]
    list: List,
    pointer: Option<Pointer>,
    #[asn1(extension)]
    added: Option<Text>,
    #[asn1(unknown)]
    unknown: UnknownAdditions<Octets>,
}

type Owned = Record<String, Vec<u8>, Vec<String>, Box<(u16, bool)>>;
type Cows<'a> = Record<Cow<'a, str>, Cow<'a, [u8]>, Vec<Cow<'a, str>>, (u16, bool)>;
type Borrowed<'a> = Record<&'a str, &'a [u8], heapless::Vec<&'a str, 4>, (u16, bool)>;
type InArena<'a> = Record<&'a str, &'a [u8], &'a [&'a str], &'a (u16, bool)>;
type Text = heapless::String<250>;
type Heapless = Record<Text, heapless::Vec<u8, 250>, heapless::Vec<Text, 4>, (u16, bool)>;

impl Sample for Owned {
    fn draw(s: &mut Source) -> Self {
        Self {
            flag: s.maybe(Source::bool),
            utf8: s.text(0..=6, "aé€"),
            ia5: s.text(0..=2, "a~"),
            octets: s.octets(0..=40),
            number: s.integer(),
            bits: s.bits(0..=20),
            oid: Oid::from_bytes(s.oid().as_bytes().to_vec()).unwrap(),
            list: s.list(0..=4, |s| s.text(0..=3, "aé")),
            pointer: s.maybe(|s| Box::new((s.rng.u16(..), s.bool()))),
            added: s.maybe(|s| s.text(0..=3, "aé")),
            unknown: UnknownAdditions::new(),
        }
    }
}

/// What a value encodes to, and how it is shown.
type Outcome = Result<(Vec<u8>, String), Error>;

fn outcome<T: Asn1Encode + std::fmt::Debug>(rule: Rule, decoded: Result<T, Error>) -> Outcome {
    decoded.map(|value| (rule.encode(&value).unwrap(), format!("{value:?}")))
}

/// Compares a twin with the owned type on valid and damaged input. `excused` says which errors
/// are the twin's own, given whether the input is valid.
fn agrees(twin: fn(Rule, &[u8]) -> Outcome, excused: fn(Rule, bool, ErrorKind) -> bool) {
    rounds(30, |s| {
        let ((_, valid), rule) = (s.message::<Owned>(), s.rule);
        for round in 0..10 {
            let bytes = if round == 0 { valid.clone() } else { s.damaged(&valid) };
            let (twin, owned) = (twin(rule, &bytes), outcome(rule, rule.decode::<Owned>(&bytes)));
            if !twin.as_ref().is_err_and(|error| excused(rule, round == 0, error.kind())) {
                assert_eq!(twin, owned, "{rule:?} {}", hex(&bytes));
            }
        }
    });
}

#[test]
fn cows_hold_what_the_owned_type_holds() {
    agrees(|rule, bytes| outcome(rule, rule.decode::<Cows<'_>>(bytes)), |_, _, _| false);
}

#[test]
fn an_arena_holds_what_the_owned_type_holds() {
    let twin = |rule, bytes: &[u8]| {
        let arena = bumpalo::Bump::new();
        let options = Options::new().in_arena(&arena);
        outcome(rule, with_rule!(rule, R => options.decode::<R, InArena<'_>>(bytes)))
    };
    agrees(twin, |_, _, _| false);
}

#[test]
fn heapless_collections_hold_what_the_owned_type_holds() {
    agrees(
        |rule, bytes| outcome(rule, rule.decode::<Heapless>(bytes)),
        |_, valid, kind| !valid && kind == ErrorKind::CollectionFull,
    );
}

#[test]
fn references_hold_what_the_owned_type_holds_where_they_can_borrow() {
    agrees(
        |rule, bytes| outcome(rule, rule.decode::<Borrowed<'_>>(bytes)),
        |rule, valid, kind| match kind {
            ErrorKind::CannotBorrow => rule.is("aper uper") || !valid && rule.is("ber oer"),
            kind => !valid && kind == ErrorKind::CollectionFull,
        },
    );
}
