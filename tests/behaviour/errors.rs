//! The kind, offset, path and text of errors.

use std::num::NonZero;

use asn1_core::{Asn1Decode, Asn1Encode, Der, Error, ErrorKind};
use asn1_core_suite::{Rule, unhex};

use crate::expect::{kind, refusal};

#[derive(Debug, Asn1Encode, Asn1Decode)]
struct Order {
    id: u8,
    lines: Vec<Line>,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
enum Line {
    Gift(bool),
    Item {
        #[asn1(string = printable)]
        r#type: String,
        #[asn1(range = 1..=9)]
        count: u8,
    },
}

fn order(r#type: &str, count: u8) -> Order {
    Order { id: 1, lines: vec![Line::Gift(true), Line::Item { r#type: r#type.into(), count }] }
}

#[test]
fn a_decoding_error_has_the_kind_offset_and_path_of_the_fault() {
    use ErrorKind::*;
    for (der, kind, offset, path) in [
        ("3110 020101 300b 0101ff 3006 130161 020102", UnexpectedTag, 0, "Order"),
        ("3010 0201ff 300b 0101ff 3006 130161 020102", Overflow, 2, "Order.id"),
        ("3010 020101 300b 010101 3006 130161 020102", NotCanonical, 7, "Order.lines[0].Gift"),
        ("3010 020101 300b 0101ff a006 130161 020102", UnexpectedTag, 10, "Order.lines[1]"),
        ("3010 020101 300b 0101ff 3006 130121 020102", Constraint, 12, "Order.lines[1].Item.type"),
        ("3010 020101 300b 0101ff 3006 130161 02010a", Constraint, 15, "Order.lines[1].Item.count"),
        ("3010 020101 300b 0101ff 3006 130161 020202", Malformed, 15, "Order.lines[1].Item.count"),
        ("300d 020101 3008 0101ff 3003 130161", MissingField, 15, "Order.lines[1].Item.count"),
    ] {
        let error = refusal::<Order>(der);
        assert_eq!((error.kind(), error.offset(), error.path()), (kind, offset, path), "{error}");
    }
}

#[test]
fn an_offset_counts_bits_in_per_and_bytes_in_oer() {
    use ErrorKind::{Constraint, Truncated};
    // `order("a", 10)`, with the alternative of each line after its index or tag.
    for (rule, bytes, offset, unit) in [
        (Rule::Uper, "01 02 603864", 34, "bit"),
        (Rule::Aper, "01 02 60 0161 90", 40, "bit"),
        (Rule::Oer, "01 0102 01ff 10 0161 0a", 8, "byte"),
    ] {
        let bytes = unhex(bytes);
        for (bytes, kind) in [(&bytes[..], Constraint), (&bytes[..bytes.len() - 1], Truncated)] {
            let error = rule.decode::<Order>(bytes).unwrap_err();
            // The last octet of UPER has the end of the text too.
            let (offset, field) = match (rule, kind) {
                (Rule::Uper, Truncated) => (27, "type"),
                _ => (offset, "count"),
            };
            let path = format!("Order.lines[1].Item.{field}");
            assert_eq!((error.kind(), error.offset(), error.path()), (kind, offset, &*path));
            assert!(error.to_string().ends_with(&format!(" at {unit} {offset}")), "{error}");
        }
    }
}

#[test]
fn an_error_reads_as_path_cause_and_place() {
    let error = refusal::<Order>("3010 020101 300b 0101ff 3006 130161 0101ff");
    let text = "Order.lines[1].Item.count: expected INTEGER, found BOOLEAN at byte 15";
    assert_eq!(error.to_string(), text);
    let boxed: Box<dyn core::error::Error + Send + Sync> = error.into();
    assert_eq!(boxed.to_string(), text);
}

#[test]
fn an_encoding_error_has_its_path_in_every_rule_and_call() {
    for &rule in Rule::ALL {
        for (order, field) in [(order("a", 0), "count"), (order("a!", 1), "type")] {
            let error = rule.encode(&order).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Constraint);
            assert_eq!(error.path(), format!("Order.lines[1].Item.{field}"));
            let unit = if rule.is("aper uper") { "bit" } else { "byte" };
            assert!(error.to_string().ends_with(&format!(" at {unit} {}", error.offset())));
            assert_eq!(rule.encoded_len(&order).as_ref(), Err(&error), "{rule:?}");
            assert_eq!(rule.encode_to_slice(&order, &mut [0; 64]).as_ref(), Err(&error));
            assert_eq!(rule.encode_to(&order, &mut vec![0; 5]), Err(error), "{rule:?}");
        }
    }
}

#[test]
fn a_long_path_is_whole_unless_the_call_may_not_allocate() {
    #[derive(Debug, Asn1Encode, Asn1Decode)]
    struct Chain {
        #[asn1(range = 0..=1)]
        bit: u8,
        following: Option<Box<Chain>>,
    }

    let mut chain = Chain { bit: 2, following: None };
    let mut der = unhex("3003 020102");
    for _ in 0..20 {
        chain = Chain { bit: 0, following: Some(chain.into()) };
        der = asn1_core_suite::tlv::tlv(&[0x30], &[&[2, 1, 0], &der[..]].concat());
    }
    let path = format!("Chain{}.bit", ".following".repeat(20));
    assert_eq!(Chain::decode::<Der>(&der).unwrap_err().path(), path);
    assert_eq!(chain.encode::<Der>().unwrap_err().path(), path);

    let error = chain.encode_to_slice::<Der>(&mut [0; 200]).unwrap_err();
    assert!(error.path().ends_with("following.bit") && path.ends_with(error.path()), "{error}");
    assert!(error.to_string().starts_with("..."), "{error}");
}

#[test]
fn an_error_never_quotes_contents() {
    #[derive(Debug, Asn1Encode, Asn1Decode)]
    struct Pin(#[asn1(range = 0..=9)] u32);

    let errors: [Error; 5] = [
        order("hunter2!", 1).encode::<Der>().unwrap_err(),
        refusal::<String>("0c08 68756e74657232ff"),
        refusal::<asn1_core::UtcTime>("1707 68756e74657232"),
        Pin(0x7b7b).encode::<Der>().unwrap_err(),
        refusal::<Pin>("0202 7b7b"),
    ];
    for error in errors {
        let text = format!("{error} {error:?}").to_lowercase();
        for secret in ["hunter", "68756e", "104, 117", "31611", "7b7b"] {
            assert!(!text.contains(secret), "{text}");
        }
    }
}

#[test]
fn a_value_that_the_rust_type_cannot_hold_is_never_wrapped() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Free<T>(#[asn1(range = ..)] T);

    for &rule in Rule::ALL {
        let sent = |number: i128| rule.encode(&Free(number)).unwrap();
        assert_eq!(rule.decode(&sent(255)), Ok(Free(255u8)));
        for number in [-1, 256, 1 << 64, i128::MIN] {
            assert_eq!(kind(rule.decode::<Free<u8>>(&sent(number))), ErrorKind::Overflow);
        }
        assert_eq!(kind(rule.decode::<Free<i64>>(&sent(1 << 63))), ErrorKind::Overflow);
        assert_eq!(kind(rule.decode::<f32>(&rule.encode(&1e39).unwrap())), ErrorKind::Overflow);
        assert_eq!(kind(rule.decode::<f32>(&rule.encode(&0.1).unwrap())), ErrorKind::Overflow);
        assert_eq!(rule.decode(&rule.encode(&0.5f64).unwrap()), Ok(0.5f32));
    }
    assert_eq!(refusal::<Free<i128>>("0211 01 00*16").kind(), ErrorKind::Overflow);
    assert_eq!(refusal::<NonZero<u8>>("020100").kind(), ErrorKind::Constraint);
}
