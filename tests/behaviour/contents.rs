//! A string that contains a value of an unknown type is a plain string.

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::{Message, hex, unhex};
use asn1_schema::Import;

use crate::trio::Trio;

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

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(open)]
enum Signed {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(unknown)]
    Unknown(Any),
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct InBits {
    id: Integer,
    #[asn1(bits, defined_by = id)]
    v: Containing<Signed>,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
struct InOctets {
    id: Integer,
    #[asn1(defined_by = id)]
    v: Containing<Signed>,
}

/// The same types in all strategies, with a BIT or an OCTET `string`.
fn trio<T: Message>(string: &str) -> Trio<T> {
    let text = format!(
        "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
        C ::= CLASS {{ &id INTEGER UNIQUE, &T OPTIONAL }}  S C ::= {{ {{ &id 1, &T BOOLEAN }}, ... }}
        T ::= SEQUENCE {{ id C.&id({{S}}), v {string} STRING (CONTAINING C.&T({{S}}{{@id}})) }} END"
    );
    Trio::of(Import::new().text("m.asn", text).load().unwrap())
}

/// Under the unknown key, the bits 1010.
const FOUR_BITS: &str = "3007 800102 8102 04a0";

#[test]
fn contents_of_an_unknown_type_need_not_be_whole_octets() {
    let trio = trio::<InBits>("BIT");
    trio.passes_on::<Der>(FOUR_BITS);
    trio.gives::<Der, Cer>(FOUR_BITS, "3080 800102 8102 04a0 0000");
    trio.gives::<Ber, Der>("300d 800102 a108 030200ff 030204af", "3008 800102 8103 04ffa0");
    trio.refuses::<Der, Der>("3007 800102 8102 04af", "the unused bits are not zero");
    trio.passes_on::<Oer>("0102 0204a0");
    trio.gives::<Oer, Oer>("0102 0204af", "0102 0204a0");
    for per in ["0102 04a0", "0102 0cffa0", "0102 08a0", "0102 00"] {
        trio.passes_on::<Uper>(per);
        trio.passes_on::<Aper>(per);
        trio.passes_on::<Cuper>(per);
    }
}

#[test]
fn contents_of_an_unknown_type_may_be_empty_in_per() {
    let trio = trio::<InOctets>("OCTET");
    trio.passes_on::<Uper>("0102 00");
    trio.passes_on::<Aper>("0102 00");
    trio.passes_on::<Oer>("0102 00");
}

#[test]
fn contents_of_a_known_type_must_still_be_an_encoding() {
    let (trio, words) = (trio::<InBits>("BIT"), "not whole octets");
    trio.refuses::<Der, Der>("3009 800101 8104 01010100", words);
    trio.refuses::<Oer, Oer>("0101 020100", words);
    trio.refuses::<Aper, Aper>("0101 0180", words);
    trio.passes_on::<Uper>("0101 0180");
    let error = Containing::<()>::decode::<Uper>(&[0]).unwrap_err();
    assert!(error.to_string().contains("a contained encoding is empty"), "{error}");
    // The string inside does not answer for the one around it.
    #[derive(Debug, Asn1Decode)]
    struct Twice(#[asn1(bits)] Containing<Containing<Any>>);
    assert!(
        Twice::decode::<Der>(&unhex("0304 04 0401a0")).unwrap_err().to_string().contains(words)
    );
}

#[test]
fn the_length_in_bits_crosses_json() {
    let trio = trio::<InBits>("BIT");
    let json = |fields: &str| {
        hex(format!(r#"{{"id":2,"v":{{"containing":{{"_encoded":{{{fields}}}}}}}}}"#).as_bytes())
    };
    let text = json(r#""rules":"none","hex":"A0","bits":4"#);
    trio.gives::<Der, Jer>(FOUR_BITS, &text);
    trio.gives::<Jer, Der>(&text, FOUR_BITS);
    for (uper, fields) in [("010204a0", r#""A0","bits":4"#), ("010200", r#""","bits":0"#)] {
        let text = json(&format!(r#""rules":"UPER","hex":{fields}"#));
        trio.gives::<Uper, Jer>(uper, &text);
        trio.gives::<Jer, Uper>(&text, uper);
    }
    trio.refuses::<Jer, Uper>(&json(r#""rules":"UPER","hex":"A0","bits":9"#), "do not suit");
}

/// At most four bits, which a check of whole octets would refuse.
#[derive(Debug, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
struct Few<T>(#[asn1(bits, size = 0..=4)] Containing<T>);

#[test]
fn whatever_keeps_the_contents_keeps_their_length_through_xml_and_serde() {
    fn check<R: Rules, T: Message + serde::Serialize + serde::de::DeserializeOwned>(input: &str) {
        let bytes = unhex(input);
        let value = Few::<T>::decode::<R>(&bytes).unwrap();
        let xml = Few::<T>::decode::<Compact<Xer>>(&value.encode::<Compact<Xer>>().unwrap());
        let stored = postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap();
        for again in [xml.unwrap(), stored, value] {
            assert_eq!(again.encode::<R>().unwrap(), bytes, "{again:?}");
        }
    }
    fn all<T: Message + serde::Serialize + serde::de::DeserializeOwned>() {
        check::<Compact<Der>, T>("0302 04a0");
        check::<Compact<Oer>, T>("0204a0");
        // The size is three bits, and in aligned PER padding follows it.
        check::<Compact<Aper>, T>("80a0");
        check::<Compact<Uper>, T>("94");
        check::<Compact<Uper>, T>("00");
    }
    all::<Any>();
    all::<WithRaw<Any>>();
    all::<Lazy<Any>>();
}

#[test]
fn contents_that_are_not_whole_octets_stay_in_a_bit_string() {
    let Few(Containing(any)) = Few::<Any>::decode::<Oer>(&unhex("0204a0")).unwrap();
    assert_eq!((any.as_bytes(), any.bit_len()), (&[0xa0][..], 4));
    assert_eq!(serde_json::to_string(&any).unwrap(), r#"["OER:4","a0"]"#);
    assert_ne!(any, serde_json::from_str::<Any>(r#"["OER","a0"]"#).unwrap());
    assert!(serde_json::from_str::<Any>(r#"["OER:4","af"]"#).is_err());
    assert!(any.decode_as::<Oer, u8>().is_err());
    for moved in [(&any,).encode::<Oer>(), Containing(&any).encode::<Oer>()] {
        assert_eq!(moved.unwrap_err().kind(), ErrorKind::WrongRules);
    }
}

#[test]
fn a_lazy_value_is_refused_later_if_it_is_not_whole_octets() {
    #[derive(Asn1Decode)]
    struct Later(#[asn1(bits)] Containing<Lazy<bool>>);

    let Later(Containing(lazy)) = Later::decode::<Oer>(&unhex("020100")).unwrap();
    assert!(lazy.get_from::<Oer>().unwrap_err().to_string().contains("not whole octets"));
}

#[test]
fn contents_that_are_no_der_can_still_be_decoded_as_ber() {
    let Containing(any) = Containing::<Any>::decode::<Der>(&unhex("0404 018101ff")).unwrap();
    assert_eq!(any.decode_as::<Ber, bool>(), Ok(true));
}
