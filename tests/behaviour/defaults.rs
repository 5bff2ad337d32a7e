//! DEFAULTs that are expressions.

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Coer, Der, ErrorKind, GeneralizedTime};
use asn1_core_suite::unhex;
use asn1_schema::Import;

use crate::expect::{is, kind, refusal};

#[test]
fn a_set_of_is_its_default_in_any_order() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Holder {
        #[asn1(set_of, default = vec![1u16, 2, 2])]
        set: Vec<u16>,
    }

    let shuffled = Holder { set: vec![2, 1, 2] };
    assert_eq!(shuffled.encode::<Der>().unwrap(), [0x30, 0]);
    assert_eq!(shuffled.encode::<Coer>().unwrap(), [0]);
    is(Holder { set: vec![1, 1, 2] }, "300b 3109 020101 020101 020102");

    let module =
        "M DEFINITIONS ::= BEGIN T ::= SEQUENCE { s SET OF INTEGER DEFAULT {1, 2, 2} } END";
    let schema = Import::new().text("m.asn", module).load().unwrap();
    let ty = schema.get("T").unwrap();
    let recode = |ber| ty.encode::<Der>(&ty.decode::<Ber>(&unhex(ber)).unwrap()).unwrap();
    assert_eq!(recode("300b 3109 020102 020101 020102"), [0x30, 0]);
    assert_eq!(recode("300b 3109 020102 020101 020101"), unhex("300b 3109 020101 020101 020102"));
}

#[test]
fn a_default_outside_the_constraint_is_never_a_value() {
    #[derive(Debug, Default, Asn1Encode, Asn1Decode)]
    struct Level {
        #[asn1(range = 1..=5, default)]
        level: u8,
    }

    #[derive(Debug, Default, Asn1Encode, Asn1Decode)]
    struct Name {
        #[asn1(size = 1.., default)]
        name: String,
    }

    assert_eq!(refusal::<Level>("3000").kind(), ErrorKind::Constraint);
    assert_eq!(refusal::<Name>("3000").kind(), ErrorKind::Constraint);
    assert_eq!(kind(Level::default().encode::<Der>()), ErrorKind::Constraint);
    assert_eq!(kind(Name::default().encode::<Der>()), ErrorKind::Constraint);
}

#[test]
fn reuse_replaces_a_value_that_is_only_equal_to_the_default() {
    fn time(text: &str) -> GeneralizedTime {
        text.parse().unwrap()
    }

    #[derive(Asn1Decode)]
    struct Stamp {
        #[asn1(default = time("20200101120000Z"))]
        at: GeneralizedTime,
    }

    let mut stamp = Stamp { at: time("20200101130000+0100") };
    stamp.decode_into::<Ber>(&[0x30, 0]).unwrap();
    assert_eq!(stamp.at.to_string(), "20200101120000Z");
}

#[test]
fn a_conversion_or_a_plain_default_takes_the_type_of_its_field() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Reading {
        #[asn1(default = "roof".into())]
        site: String,
        #[asn1(default = Default::default())]
        level: u8,
    }

    is(Reading { site: "roof".into(), level: 0 }, "3000");
    is(Reading { site: "a".into(), level: 1 }, "3006 0c0161 020101");
}
