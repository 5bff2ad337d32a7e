//! A string that contains a value of an unknown type is a plain string.

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::unhex;

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(open)]
enum Body {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(unknown)]
    Unknown(Any),
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
struct Extension {
    id: u8,
    #[asn1(defined_by = id)]
    value: Containing<Body>,
    next: Any,
}

fn extension(id: u8, contents: &str) -> Vec<u8> {
    let contents = unhex(contents);
    let len = contents.len() as u8;
    [&[0x30, 7 + len, 2, 1, id, 4, len], &contents[..], &[5, 0]].concat()
}

fn kept(contents: &str) -> Any {
    match Extension::decode::<Der>(&extension(9, contents)).unwrap().value.0 {
        Body::Unknown(any) => any,
        known => panic!("{known:?}"),
    }
}

#[test]
fn any_octets_under_an_unknown_key_are_kept_and_written_again() {
    let schema = Export::new("M").with::<Extension>().to_schema().unwrap();
    let ty = schema.get("Extension").unwrap();
    for contents in ["", "ab", "0101ff", "0101ff 00", "3080 0000", "0405 00", "010101"] {
        let der = extension(9, contents);
        assert_eq!(kept(contents).as_bytes(), unhex(contents));
        let mut value = Extension::decode::<Compact<Der>>(&der).unwrap();
        assert_eq!(value.encode::<Compact<Der>>().unwrap(), der);
        assert_eq!(Extension::decode::<Ber>(&der).unwrap().encode::<Der>().unwrap(), der);
        value.decode_into::<Der>(&extension(9, "ff")).unwrap();
        assert_eq!(value.encode::<Der>().unwrap(), extension(9, "ff"));
        assert_eq!(ty.encode::<Der>(&ty.decode::<Der>(&der).unwrap()).unwrap(), der);
    }
}

#[test]
fn contents_that_only_look_like_der_come_back_from_json_in_a_call_that_checks_kept_bytes() {
    let options = Options::new().check_kept_contents(true);
    for (contents, rules) in [("0101ff", "DER"), ("010101", "none"), ("3004 02020005", "none")] {
        let der = extension(9, contents);
        let json = options.decode::<Der, Extension>(&der).unwrap().encode::<Jer>().unwrap();
        let value = &serde_json::from_slice::<serde_json::Value>(&json).unwrap()["value"];
        assert_eq!(value["containing"]["_encoded"]["rules"], rules, "{value}");
        assert_eq!(options.decode::<Jer, Extension>(&json).unwrap().encode::<Der>().unwrap(), der);
    }
}

#[test]
fn contents_under_a_known_key_are_still_checked() {
    assert!(Extension::decode::<Der>(&extension(1, "ab")).is_err());
    assert_eq!(
        Extension::decode::<Der>(&extension(1, "0101ff")).unwrap().value.0,
        Body::Flag(true)
    );
}

#[test]
fn contents_move_to_another_place_only_if_they_are_an_encoding() {
    assert_eq!((kept("0101ff"),).encode::<Der>().unwrap(), unhex("3003 0101ff"));
    assert!(kept("0101ff").decode_as::<Der, bool>().unwrap());
    for refused in [kept("ab").encode::<Ber>(), (kept("ab"),).encode::<Der>()] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::WrongRules);
    }
}

#[test]
fn contents_that_are_no_encoding_pass_through_serde() {
    let json = serde_json::to_string(&kept("ab")).unwrap();
    assert_eq!(json, r#"["none","ab"]"#);
    assert_eq!(serde_json::from_str::<Any>(&json).unwrap(), kept("ab"));
}
