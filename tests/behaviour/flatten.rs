//! `flatten` beside the importer's COMPONENTS OF.

use std::marker::PhantomData;

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::{Message, Rule, hex, with_rule};

use crate::trio::Trio;

/// In every rule and strategy, `value` has the bytes that the interpreter gives `json` under
/// `definition`, and those decode to it.
#[track_caller]
fn matches<T: Message + Clone>(definition: &str, value: &T, old: &T, json: &str) {
    let schema = Trio::<T>::new(definition).schema;
    let ty = schema.get("T").unwrap();
    let expected = ty.decode::<Jer>(json.as_bytes()).unwrap();
    fn check<R: Rules, T: Message + Clone>(value: &T, old: &T, bytes: &[u8]) {
        assert_eq!(hex(&value.encode::<R>().unwrap()), hex(bytes), "{}", R::NAME);
        let mut reused = old.clone();
        reused.decode_into::<R>(bytes).unwrap();
        assert_eq!([&T::decode::<R>(bytes).unwrap(), &reused], [value; 2], "{}", R::NAME);
    }
    for rule in Rule::ALL {
        with_rule!(rule, R => check::<R, T>(value, old, &ty.encode::<R>(&expected).unwrap()));
    }
    check::<Compact<Der>, T>(value, old, &ty.encode::<Der>(&expected).unwrap());
    check::<Compact<Uper>, T>(value, old, &ty.encode::<Uper>(&expected).unwrap());
    check::<Jer, T>(value, old, &ty.encode::<Jer>(&expected).unwrap());
    // The members of `json` are in another order than those of the type.
    assert_eq!(T::decode::<Jer>(json.as_bytes()).as_ref(), Ok(value));
    assert_eq!(T::decode::<Compact<Jer>>(json.as_bytes()).as_ref(), Ok(value));
}

#[derive(Clone, Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, extensible, validate = |it: &Self| it.code != 13)]
struct Outcome {
    code: u8,
    text: Option<String>,
    #[asn1(extension, default = 7)]
    retry: u8,
}

#[derive(Clone, Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, extensible)]
struct Reply {
    urgent: Option<bool>,
    #[asn1(flatten)]
    outcome: Outcome,
    #[asn1(default = true)]
    last: bool,
    #[asn1(extension)]
    more: Option<u8>,
}

const REPLY: &str = "SEQUENCE { urgent [0] BOOLEAN OPTIONAL, COMPONENTS OF O, \
        last [3] BOOLEAN DEFAULT TRUE, ..., more [4] INTEGER (0..255) OPTIONAL } \
    O ::= SEQUENCE { code [1] INTEGER (0..255), text [2] UTF8String OPTIONAL, ..., \
        retry [9] INTEGER (0..255) DEFAULT 7 }";

fn reply(code: u8, retry: u8) -> Reply {
    let outcome = Outcome { code, text: Some("no".into()), retry };
    Reply { urgent: None, outcome, last: false, more: Some(2) }
}

#[test]
fn the_root_members_share_the_preamble_and_the_automatic_tags_of_their_parent() {
    let json = r#"{"more":2,"text":"no","last":false,"code":5}"#;
    matches(REPLY, &reply(5, 7), &reply(1, 1), json);
}

#[test]
fn an_addition_of_a_flattened_struct_is_refused_and_not_dropped() {
    let value = reply(5, 8);
    for error in [value.encode::<Der>(), value.encode::<Compact<Uper>>()].map(Result::unwrap_err) {
        assert!(error.to_string().contains("Reply.retry"), "{error}");
        assert!(error.to_string().contains("would be lost"), "{error}");
    }
}

#[test]
fn the_check_of_a_flattened_struct_runs_both_ways() {
    assert_eq!(reply(13, 7).encode::<Der>().unwrap_err().kind(), ErrorKind::Rejected);
    let error = Reply::decode::<Der>(b"\x30\x03\x81\x01\x0d").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
}

#[test]
fn an_exported_module_has_the_flattened_members() {
    let schema = Export::new("M").with::<Reply>().to_schema().unwrap();
    let (ty, bytes) = (schema.get("Reply").unwrap(), reply(5, 7).encode::<Der>().unwrap());
    let json = ty.encode::<Jer>(&ty.decode::<Der>(&bytes).unwrap()).unwrap();
    assert_eq!(json, br#"{"code":5,"text":"no","last":false,"more":2}"#);
}

#[test]
fn in_a_set_the_members_are_sorted_among_those_of_the_parent() {
    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    #[asn1(set)]
    struct Ends {
        #[asn1(implicit = 2)]
        high: u8,
        #[asn1(explicit = 0)]
        low: Option<u8>,
    }

    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    #[asn1(set)]
    struct Span(#[asn1(flatten)] Ends, #[asn1(implicit = 1, name = "middle")] u8);

    let definition = "SET { COMPONENTS OF E, middle [1] INTEGER (0..255) } \
        E ::= SET { high [2] INTEGER (0..255), low [0] EXPLICIT INTEGER (0..255) OPTIONAL }";
    let value = Span(Ends { high: 3, low: Some(1) }, 2);
    matches(definition, &value, &value, r#"{"low":1,"middle":2,"high":3}"#);
    assert_eq!(value.encode::<Uper>().unwrap(), [0x80, 0x81, 0x01, 0x80]);
    assert_eq!(max_encoded_len::<Oer, Span>(), 4);
}

#[test]
fn a_generic_struct_with_a_box_and_a_key_is_flattened_twice_over_into_a_variant() {
    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    #[asn1(open = u8)]
    enum Body {
        #[asn1(key = 1)]
        Flag(bool),
    }

    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    struct Keyed<T> {
        marker: PhantomData<T>,
        id: u8,
        boxed: Box<T>,
        #[asn1(defined_by = id)]
        body: Body,
    }

    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    struct Middle<T> {
        #[asn1(flatten)]
        keyed: Keyed<T>,
        after: u8,
    }

    #[derive(Clone, Debug, PartialEq, Asn1Codec)]
    enum Outer {
        Only {
            before: bool,
            #[asn1(flatten)]
            middle: Middle<u8>,
        },
    }

    let definition = "CHOICE { only SEQUENCE { before BOOLEAN, COMPONENTS OF M } } \
        M ::= SEQUENCE { id C.&id ({S}), boxed INTEGER (0..255), body C.&Type ({S}{@.id}), \
            after INTEGER (0..255) } \
        C ::= CLASS { &id INTEGER (0..255) UNIQUE, &Type } S C ::= { { &id 1, &Type BOOLEAN } }";
    let keyed = Keyed { marker: PhantomData, id: 1, boxed: Box::new(9), body: Body::Flag(true) };
    let value = Outer::Only { before: false, middle: Middle { keyed, after: 4 } };
    let json = r#"{"only":{"body":true,"after":4,"boxed":9,"before":false,"id":1}}"#;
    matches(definition, &value, &value, json);
}
