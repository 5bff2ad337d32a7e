//! Keys whose values show only at run time.

use asn1_core::{Any, Asn1Codec, Asn1Decode, Asn1Encode, Compact, Der, ErrorKind};
use asn1_core_suite::unhex;

use crate::expect::{is, kind, refusal};

#[derive(Debug, PartialEq, Asn1Codec)]
struct Id(u8);

const FIRST: Id = Id(1);

fn first() -> u8 {
    1
}

#[test]
fn a_constant_that_repeats_a_key_is_an_error_under_that_key_alone() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Setting(Id, #[asn1(defined_by = 0)] Value);

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(open = Id)]
    enum Value {
        #[asn1(key = Id(1))]
        Flag(bool),
        #[asn1(key = Id(2))]
        Level(u8),
        #[asn1(key = FIRST)]
        Other(bool),
        #[asn1(unknown)]
        Unknown(Any),
    }

    is(Setting(Id(2), Value::Level(9)), "3006 020102 020109");
    assert_eq!(refusal::<Setting>("3006 020101 0101ff").kind(), ErrorKind::Duplicate);
    assert_eq!(
        kind(Setting::decode::<Compact<Der>>(&unhex("3006 020101 0101ff"))),
        ErrorKind::Duplicate
    );
    assert_eq!(kind(Setting(FIRST, Value::Flag(true)).encode::<Der>()), ErrorKind::Duplicate);
    assert!(matches!(
        Setting::decode::<Der>(&unhex("3005 020103 0500")),
        Ok(Setting(_, Value::Unknown(_)))
    ));
}

#[test]
fn a_call_that_repeats_a_key_is_an_error_that_says_so() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Setting(u8, #[asn1(defined_by = 0)] Value);

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(open)]
    enum Value {
        #[asn1(key = 1)]
        Flag(bool),
        #[asn1(key = first())]
        Other(bool),
    }

    assert!(refusal::<Setting>("3006 020101 0101ff").to_string().contains("two variants"));
    assert_eq!(refusal::<Setting>("3006 020102 0101ff").kind(), ErrorKind::UnknownKey);
}
