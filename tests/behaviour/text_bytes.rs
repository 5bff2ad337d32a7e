//! Character strings that are held as bytes, beside the interpreter, which holds them as text.

use asn1_core::*;
use asn1_core_suite::{Rule, unhex};

use crate::expect::{kind, refusal};
use crate::trio::Trio;

#[derive(Debug, PartialEq, Asn1Codec)]
struct Names {
    #[asn1(string = numeric, size = 1..=4)]
    digits: Box<[u8]>,
    #[asn1(string = bmp)]
    label: [u8; 4],
    #[asn1(string = utf8, size = 1..=2)]
    note: Vec<u8>,
}

fn names() -> Names {
    Names { digits: (*b"12").into(), label: *b"\x20\xac\x00\"", note: "é€".into() }
}

#[test]
fn bytes_are_sent_as_their_text_is_in_every_rule() {
    let definition = "SEQUENCE { digits NumericString (SIZE (1..4)), label BMPString (SIZE (2)), \
        note UTF8String (SIZE (1..2)) }";
    let schema = Trio::<Names>::new(definition).schema;
    let ty = schema.get("T").unwrap();
    let text = ty.decode::<Jer>(r#"{"digits":"12","label":"€\"","note":"é€"}"#.as_bytes()).unwrap();
    for rule in Rule::ALL {
        let bytes = rule.encode_value(ty, &text).unwrap();
        assert_eq!(rule.encode(&names()).unwrap(), bytes, "{rule:?}");
        assert_eq!(rule.decode(&bytes), Ok(names()), "{rule:?}");
    }
    let json = names().encode::<Compact<Jer>>().unwrap();
    assert_eq!(ty.decode::<Jer>(&json), Ok(text));
    assert_eq!(Names::decode::<Compact<Jer>>(&json), Ok(names()));
}

#[test]
fn characters_and_sizes_are_checked_both_ways() {
    let wrong = [
        (Names { digits: (*b"1a").into(), ..names() }, ErrorKind::Constraint),
        (Names { digits: (*b"1\xff").into(), ..names() }, ErrorKind::Constraint),
        (Names { note: b"abc".into(), ..names() }, ErrorKind::Constraint),
        (Names { note: b"\xff".into(), ..names() }, ErrorKind::Malformed),
    ];
    for (value, expected) in wrong {
        assert_eq!(kind(value.encode::<Uper>()), expected, "{value:?}");
    }
    let foreign = "300c 1201e9 1e0400410042 0c0161";
    assert_eq!(refusal::<Names>(foreign).kind(), ErrorKind::Constraint);
    let allowed = Options::new().allow(Allow::CHARACTERS).decode::<Der, Names>(&unhex(foreign));
    assert_eq!(*allowed.unwrap().digits, [0xe9]);
}
