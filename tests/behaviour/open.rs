//! Open types, and the keys that choose them.

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Ber, Containing, Der, ErrorKind, OpenDecode, OpenKey, WithRaw,
};
use asn1_core_suite::{Rule, unhex};

use crate::expect::{is, kind, refusal};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Body {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(key = [2, 3])]
    Nested(Box<Many>),
    #[asn1(unknown)]
    Unknown(Any),
}

macro_rules! carrier {
    ($name:ident, $body:ty) => {
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
        struct $name {
            id: u8,
            #[asn1(defined_by = id)]
            body: $body,
        }
    };
}

carrier!(One, Body);
carrier!(Many, Vec<Body>);

/// The key reaches a `Body` that `wrap` holds, whose DER after the key is `der`.
macro_rules! passes_through {
    ($type:ty, $wrap:expr, $der:literal) => {{
        carrier!(Carrier, $type);
        let der = format!("30{:02x} 020101 {}", 3 + unhex($der).len(), $der);
        is(Carrier { id: 1, body: $wrap(Body::Flag(true)) }, &der);
        for id in [2, 9] {
            let wrong = Carrier { id, body: $wrap(Body::Flag(true)) }.encode::<Der>();
            assert_eq!(kind(wrong), ErrorKind::KeyMismatch, $der);
        }
    }};
}

#[test]
fn a_key_passes_through_options_boxes_lists_and_containing() {
    passes_through!(Body, std::convert::identity, "0101ff");
    passes_through!(Option<Body>, Some, "0101ff");
    passes_through!(Box<Body>, Box::new, "0101ff");
    passes_through!(Vec<Body>, |body| vec![body], "3003 0101ff");
    passes_through!(Containing<Body>, Containing, "0403 0101ff");
    passes_through!(
        Option<[Containing<Box<Body>>; 1]>,
        |body| Some([Containing(Box::new(body))]),
        "3005 0403 0101ff"
    );
}

#[test]
fn a_key_passes_through_with_raw() {
    carrier!(Carrier, WithRaw<Body>);
    let ber = unhex("3006 020101 010101");
    let mut carrier = Carrier::decode::<Ber>(&ber).unwrap();
    assert_eq!(*carrier.body, Body::Flag(true));
    assert_eq!(carrier.encode::<Ber>(), Ok(ber));
    carrier.id = 2;
    assert_eq!(kind(carrier.encode::<Ber>()), ErrorKind::KeyMismatch);
}

#[test]
fn an_inner_key_does_not_disturb_the_outer_one() {
    let inner = || Body::Nested(Many { id: 1, body: vec![Body::Flag(false)] }.into());
    let outer = Many { id: 3, body: vec![inner(), inner()] };
    for &rule in Rule::ALL {
        assert_eq!(rule.decode(&rule.encode(&outer).unwrap()).as_ref(), Ok(&outer), "{rule:?}");
    }
    is(outer, "3019 020103 3014 30080201013003010100*2");
}

#[test]
fn an_unknown_variant_takes_only_the_keys_that_no_other_has() {
    let unknown = |id| One { id, body: Body::Unknown(Any::from_value::<Der>(&()).unwrap()) };
    let der = unhex("3005 020109 0500");
    assert_eq!(One::decode::<Der>(&der), Ok(unknown(9)));
    assert_eq!(unknown(9).encode::<Der>(), Ok(der));
    assert_eq!(kind(unknown(1).encode::<Der>()), ErrorKind::KeyMismatch);
    assert_eq!(refusal::<One>("3005 020101 0500").kind(), ErrorKind::UnexpectedTag);
    assert_eq!((unknown(9).body.key(), Body::Flag(true).key()), (None, Some(1)));
}

#[test]
fn without_an_unknown_variant_another_key_is_its_own_error() {
    let error = refusal::<asn1_core_suite::cases::Carrier>("300a 800109 8101ff a2020500");
    assert_eq!((error.kind(), error.path()), (ErrorKind::UnknownKey, "Carrier.body"));
}

#[test]
fn input_that_ends_where_a_value_may_be_absent_is_truncated() {
    #[derive(Debug, Asn1Decode)]
    #[asn1(open = u8)]
    enum Parameters {
        #[asn1(key = 1, absent)]
        None,
        #[asn1(key = 2)]
        Null,
    }

    #[derive(Debug, Asn1Decode)]
    struct Algorithm(u8, #[asn1(defined_by = 0)] Parameters);

    for rule in [Rule::Ber, Rule::Cer] {
        let whole = rule.decode(&unhex("3080 020102 0500 0000"));
        assert!(matches!(whole, Ok(Algorithm(2, Parameters::Null))));
        assert_eq!(kind(rule.decode::<Algorithm>(&unhex("3080 020102"))), ErrorKind::Truncated);
        let absent = rule.decode::<Algorithm>(&unhex("3080 020102 0000"));
        assert_eq!(kind(absent), ErrorKind::MissingField);
    }
}

#[test]
fn kept_bytes_are_decoded_for_a_key_later() {
    assert_eq!(Body::decode_for::<Der>(&1, &[1, 1, 0]), Ok(Body::Flag(false)));
    assert_eq!(kind(Body::decode_for::<Der>(&2, &[1, 1, 0])), ErrorKind::UnexpectedTag);
}

#[test]
fn an_absent_variant_is_validated() {
    #[derive(Debug, Asn1Encode, Asn1Decode)]
    #[asn1(open, validate = |_: &Self| false)]
    enum Refused {
        #[asn1(key = 1, absent)]
        Nothing,
    }

    #[derive(Debug, Asn1Encode, Asn1Decode)]
    struct Holder {
        id: u8,
        #[asn1(defined_by = id)]
        body: Refused,
    }

    assert_eq!(kind(Holder { id: 1, body: Refused::Nothing }.encode::<Der>()), ErrorKind::Rejected);
    assert_eq!(kind(Holder::decode::<Der>(b"\x30\x03\x02\x01\x01")), ErrorKind::Rejected);
}

#[test]
fn an_unknown_key_may_have_no_value_beside_a_key_that_allows_none() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(open = u8)]
    enum Parameters {
        #[asn1(key = 1, absent)]
        Without,
        #[asn1(key = 2)]
        Flag(bool),
        #[asn1(unknown)]
        Other(Option<Any>),
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Algorithm {
        id: u8,
        #[asn1(defined_by = id)]
        parameters: Parameters,
    }

    let unknown = Algorithm { id: 9, parameters: Parameters::Other(None) };
    let der = unhex("3003 020109");
    assert_eq!(Algorithm::decode::<Der>(&der).unwrap(), unknown);
    assert_eq!(Algorithm::decode::<asn1_core::Compact<Der>>(&der).unwrap(), unknown);
    assert_eq!(unknown.encode::<Der>().unwrap(), der);
    for &rule in Rule::ALL {
        assert_eq!(rule.decode::<Algorithm>(&rule.encode(&unknown).unwrap()).unwrap(), unknown);
    }
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Reordered {
    #[asn1(key = 2)]
    Number(u8),
    #[asn1(key = 1)]
    Flag(bool),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Either {
    Body(#[asn1(defined_by = super)] Body),
    Reordered(#[asn1(defined_by = super)] Reordered),
}

carrier!(OfEither, Either);

#[test]
fn members_that_share_a_key_and_differ_about_it_are_refused() {
    let value = OfEither { id: 1, body: Either::Reordered(Reordered::Number(7)) };
    assert_eq!(value.encode::<Der>().unwrap_err().kind(), ErrorKind::KeyMismatch);
    let error = OfEither::decode::<Der>(&unhex("3008 020101 a003 0101ff")).unwrap_err();
    assert!(error.to_string().contains("the same keys"), "{error}");
}
