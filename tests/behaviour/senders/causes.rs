//! Errors name the cause in the user's words.

use asn1_core::{
    Allow, Asn1Decode, Asn1Encode, Ber, Der, ErrorKind, Oer, Options, Rules, UnknownAdditions, Uper,
};
use asn1_core_suite::{Message, hex};

use super::{allowing, derived, interpreted, schema};

/// The error of all three strategies, for a Rust type whose names are those of the `definition`.
#[track_caller]
fn error<R: Rules, T: Message>(definition: &str, input: &str) -> String {
    let typed = derived::<R, T>(Options::new(), input).unwrap_err().to_string();
    let untyped = interpreted::<R>(&schema(definition), Options::new(), input).unwrap_err();
    assert_eq!(typed, untyped.to_string());
    typed
}

mod sequence {
    use super::*;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    pub struct T {
        #[asn1(string = ia5)]
        name: String,
        #[asn1(implicit = 40)]
        note: Option<bool>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
    }

    pub const ASN1: &str = "SEQUENCE { name IA5String, note [40] BOOLEAN OPTIONAL, ... }";
}

mod set {
    use super::*;

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(set, automatic_tags)]
    pub struct T {
        first: Option<bool>,
        second: bool,
    }

    pub const ASN1: &str = "SET { first [0] BOOLEAN OPTIONAL, second [1] BOOLEAN }";
}

#[test]
fn pem_is_called_pem() {
    let block = "-----BEGIN THING-----\r\nMAMWAUE=\r\n-----END THING-----\r\n";
    for before in ["", "\u{feff}", "\n  ", "Subject: CN=Café\n"] {
        let pem = hex(format!("{before}{block}").as_bytes());
        let words = "the input is PEM text, whose base64 must be decoded first at byte 0";
        assert_eq!(error::<Der, sequence::T>(sequence::ASN1, &pem), words);
        assert_eq!(error::<Uper, bool>("BOOLEAN", &pem), words);
    }
    let inside = format!("3010 0c0e 0a {}", hex(b"-----BEGIN A-"));
    assert!(!error::<Der, sequence::T>(sequence::ASN1, &inside).contains("PEM"));
}

#[test]
fn a_bad_octet_in_an_ia5_string_is_a_foreign_character() {
    assert_eq!(
        error::<Der, sequence::T>(sequence::ASN1, "3003 1601e9"),
        "T.name: a character is not in the string type (`Allow::CHARACTERS` admits this) at byte 2"
    );
    let utf8 = derived::<Der, String>(allowing(Allow::ALL), "0c01e9").unwrap_err();
    assert_eq!(utf8.to_string(), "the text is not valid UTF-8 at byte 0");
}

#[test]
fn a_bad_tag_is_not_blamed_on_an_absent_member() {
    let padded = "T: a tag is longer than it need be at byte";
    let in_sequence = |input| error::<Der, sequence::T>(sequence::ASN1, input);
    assert_eq!(in_sequence("3007 160141 9f800100"), format!("{padded} 5"));
    assert_eq!(in_sequence("300b 160141 9f2801ff 9f800100"), format!("{padded} 9"));
    assert_eq!(error::<Ber, set::T>(set::ASN1, "3107 8101ff 9f800100"), format!("{padded} 5"));
    assert_eq!(error::<Der, set::T>(set::ASN1, "3104 9f800100"), format!("{padded} 2"));
    assert_eq!(error::<Ber, set::T>(set::ASN1, "3103 8501ff"), "T: unexpected [5] at byte 2");
    assert_eq!(error::<Der, set::T>(set::ASN1, "3103 8501ff"), "T: unexpected [5] at byte 2");
}

#[test]
fn the_interpreter_names_the_fault_in_a_range_that_fills_a_word() {
    let outside = ("the integer is outside its range", Allow::CONSTRAINTS);
    let negative = ("the integer is negative, or lacks its leading zero", Allow::UNSIGNED_INTEGERS);
    for (range, input, (reason, fault), value) in [
        ("0..255", "0202 0100", outside, "256"),
        ("0..255", "0202 ff00", outside, "-256"),
        ("0..255", "0201 ff", negative, "255"),
        ("0..4294967295", "0205 0100000000", outside, "4294967296"),
        ("-2147483648..2147483647", "0205 00df650913", outside, "3747940627"),
    ] {
        let schema = schema(&format!("INTEGER ({range})"));
        let error = interpreted::<Ber>(&schema, Options::new(), input).unwrap_err();
        assert_eq!((&*error.reason().to_string(), error.lifted_by()), (reason, Some(fault)));
        assert_eq!(interpreted::<Ber>(&schema, allowing(fault), input).unwrap(), value);
    }
}

#[test]
fn the_reasons_that_the_interpreter_gives_speak_of_nothing_in_rust() {
    let keyed = "SEQUENCE { id C.&id ({S}), value C.&T ({S}{@id}) }
        C ::= CLASS { &id INTEGER UNIQUE, &T }  S C ::= { {&id 1, &T NULL} }";
    let (strict, tight) = (Options::new(), Options::new().max_depth(1).max_memory(1));
    let ber = |asn1, options, input| interpreted::<Ber>(&schema(asn1), options, input).unwrap_err();
    for (error, kind) in [
        (ber("ENUMERATED { a }", strict, "0a09 01 00*8"), ErrorKind::Overflow),
        (ber(keyed, strict, "3005 020102 0500"), ErrorKind::UnknownKey),
        (ber("OCTET STRING", tight, "0402 0000"), ErrorKind::MemoryLimit),
        (ber("SEQUENCE OF T", tight.max_memory(999), "3002 3000"), ErrorKind::DepthLimit),
        (ber("SEQUENCE OF T", strict.max_stack(0), "3002 3000"), ErrorKind::StackLimit),
        (
            interpreted::<Oer>(&schema("OCTET STRING"), strict, "89 ff*9").unwrap_err(),
            ErrorKind::Overflow,
        ),
    ] {
        let reason = error.reason().to_string();
        assert_eq!(error.kind(), kind, "{reason}");
        assert!(!["Rust", "`", "variant"].iter().any(|word| reason.contains(word)), "{reason}");
    }
}
