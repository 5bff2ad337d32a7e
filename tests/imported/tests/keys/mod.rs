//! Open types whose keys are not beside them. The bytes are worked out from X.690 and X.691.

use asn1_core::dynamic::{Export, Schema, Value};
use asn1_core::{
    Allow, Aper, Asn1Decode, Asn1Encode, Ber, Caper, Cer, Coer, Compact, Cuper, Cxer, Der,
    ErrorKind, Jer, Oer, Options, Rules, Uper, ValueError, Xer,
};
use asn1_schema::Import;
use imported_tests::owned::keys::*;
use serde_json::Value as Json;

use crate::hex::unhex;

#[deny(warnings)]
mod exported {
    include!(concat!(env!("OUT_DIR"), "/keys_exported.rs"));
}

/// A sender of `Plain` that puts a string under any key.
mod peer {
    #[derive(asn1_core::Asn1Encode)]
    #[asn1(automatic_tags)]
    pub struct Plain {
        #[asn1(range = 0..=1000)]
        pub id: u16,
        pub value: Option<Text>,
    }

    #[derive(asn1_core::Asn1Encode)]
    #[asn1(open)]
    pub enum Text {
        #[asn1(key = ())]
        Text(String),
    }
}

fn schema() -> Schema {
    let import = Import::new().text("keys.asn", include_str!("../../keys.asn"));
    let (schema, warnings) = import.load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    schema
}

fn messages() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let rows = include_str!("messages.tsv").lines().skip(1);
    rows.map(|row| row.split_once('\t').map(|(jer, der)| (jer, unhex(der))).unwrap())
}

/// The same JSON with the members of each object in the order of `like`, backwards.
fn backwards(json: &Json, like: &str) -> String {
    match json {
        Json::Object(all) => {
            let mut all = Vec::from_iter(all);
            all.sort_by_key(|(name, _)| std::cmp::Reverse(like.find(&format!("{name:?}:"))));
            let members = all.iter().map(|(name, it)| format!("{name:?}:{}", backwards(it, like)));
            format!("{{{}}}", Vec::from_iter(members).join(","))
        }
        Json::Array(all) => {
            format!("[{}]", Vec::from_iter(all.iter().map(|it| backwards(it, like))).join(","))
        }
        other => other.to_string(),
    }
}

#[test]
fn every_open_type_is_typed_in_every_strategy_and_in_any_order() {
    let schemas =
        [schema(), Export::new("Keys").with::<exported::keys::Case>().to_schema().unwrap()];
    assert!(messages().count() >= 20);
    for (jer, der) in messages() {
        let (value, reversed) =
            (Case::decode::<Der>(&der).expect(jer), backwards(&jer.parse().unwrap(), jer));
        assert_eq!(value.encode::<Der>().unwrap(), der, "{jer}");
        assert_eq!(String::from_utf8(value.encode::<Jer>().unwrap()).unwrap(), jer);
        let packed = value.encode::<Compact<Uper>>().expect(jer);
        assert_eq!(Case::decode::<Compact<Uper>>(&packed).as_ref(), Ok(&value));
        for text in [jer, &reversed] {
            assert_eq!(Case::decode::<Jer>(text.as_bytes()).as_ref(), Ok(&value), "{text}");
            for ty in schemas.iter().map(|schema| schema.get("Case").unwrap()) {
                let read = ty.decode::<Jer>(text.as_bytes()).expect(text);
                assert_eq!(ty.encode::<Der>(&read).as_ref(), Ok(&der), "{text}");
                assert_eq!(ty.encode::<Uper>(&read).as_ref(), Ok(&packed), "{text}");
                assert_eq!(ty.decode::<Der>(&der).as_ref(), Ok(&read));
            }
        }
    }
}

#[test]
fn keys_that_select_nothing_are_refused_by_a_closed_set() {
    let schema = schema();
    for (jer, kind) in [
        (r#"{"narrowed":{"id":3,"value":7}}"#, ErrorKind::UnknownKey),
        (r#"{"narrowed":{"id":4,"value":7}}"#, ErrorKind::UnknownKey),
        (r#"{"narrowed":{"id":4}}"#, ErrorKind::Constraint),
        (r#"{"sides":{"id":4,"side":{"a":7}}}"#, ErrorKind::Constraint),
        (r#"{"failure":{"id":4}}"#, ErrorKind::Constraint),
        (r#"{"letter":{"body":{"none":null}}}"#, ErrorKind::Constraint),
        (r#"{"twoKeys":{"severity":"minor","id":2,"value":null}}"#, ErrorKind::UnknownKey),
        (
            r#"{"twoLevels":{"severity":"minor","faults":[{"id":2,"data":[{"value":null}]}]}}"#,
            ErrorKind::UnknownKey,
        ),
    ] {
        assert_eq!(Case::decode::<Jer>(jer.as_bytes()).unwrap_err().kind(), kind, "{jer}");
        let error = schema.get("Case").unwrap().decode::<Jer>(jer.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), kind, "{jer}");
    }
}

#[test]
fn without_its_key_a_value_is_kept_as_bytes() {
    let der = unhex("a2 09 a0028100 a1030101ff");
    let Case::InAlternative(read) = Case::decode::<Der>(&der).unwrap() else { panic!() };
    assert!(matches!(&read.tail, KnownType::Unknown(any) if any.as_bytes() == [1, 1, 0xff]));
    assert_eq!(Case::InAlternative(read).encode::<Der>().unwrap(), der);
}

#[test]
fn a_value_that_a_distant_key_does_not_select_is_not_encoded() {
    let (_, der) = messages().find(|(jer, _)| jer.contains("typed")).unwrap();
    let Case::Enclosing(mut value) = Case::decode::<Der>(&der).unwrap() else { panic!() };
    value.inner.items.push(EnclosingInnerItems::Typed(KnownType::Count(7)));
    let error = Case::Enclosing(value).encode::<Der>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::KeyMismatch);
    assert!(error.path().contains("items[3]"), "{error}");
}

#[test]
fn a_default_that_holds_an_open_type_applies() {
    let defaults = Defaults::default();
    assert_eq!(defaults.untyped.value.as_bytes(), [1, 1, 0xff]);
    assert_eq!(defaults.nested.tail, KnownType::Flag(false));
    let (sent, schema) = (unhex("a8 0a a008 800101 a1030101ff"), schema());
    assert_eq!(Case::decode::<Der>(&sent).unwrap_err().kind(), ErrorKind::NotCanonical);
    let error = schema.get("Case").unwrap().decode::<Der>(&sent).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotCanonical);
}

#[test]
fn an_element_is_built_from_its_open_type_with_all_its_keys() {
    let element = TwoKeys::from(Faults::Integer(7));
    assert_eq!((element.severity, element.id), (Severity::Major, 1.into()));
}

#[test]
fn no_rule_sends_the_unknown_variant_under_the_key_that_from_gives_it() {
    fn check<R: Rules>() {
        let lifted = Options::new().allow(Allow::BAD_OPEN_TYPES);
        // Under a key that the set lacks, and under that of another type.
        for id in [9, 2] {
            let sent = peer::Plain { id, value: Some(peer::Text::Text("text".into())) };
            let bytes = sent.encode::<R>().unwrap();
            let received: Plain = lifted.decode::<R, _>(&bytes).unwrap();
            assert_eq!(received.encode::<R>().unwrap(), bytes);
            let unknown = received.value.unwrap();
            assert_eq!(Plain::try_from(&unknown), Err(ValueError::NO_KEY));
            let mut element = Plain::from(unknown);
            for options in [Options::new(), lifted] {
                let error = options.encode::<R, _>(&element).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::KeyMismatch);
                assert!(error.to_string().contains("the unknown variant has no key"), "{error}");
            }
            element.id = 9;
            assert_eq!(element.encode::<R>(), peer::Plain { id: 9, ..sent }.encode::<R>());
        }
    }
    check::<Ber>();
    check::<Cer>();
    check::<Der>();
    check::<Aper>();
    check::<Uper>();
    check::<Compact<Uper>>();
    check::<Caper>();
    check::<Cuper>();
    check::<Oer>();
    check::<Coer>();
    check::<Jer>();
    check::<Xer>();
    check::<Cxer>();
}

#[test]
fn the_printed_module_can_be_imported() {
    let printed = schema().to_asn1();
    assert!(printed.contains("Token ::= TYPE-IDENTIFIER.&Type (Plain)"), "{printed}");
    Import::new().text("printed.asn", printed).load_with_warnings().unwrap();
}

#[test]
fn an_open_type_of_one_type_refuses_another_unless_bad_open_types_are_allowed() {
    let (schema, der) = (schema(), &unhex("3011 800102 a1030101ff a200 a305a103020105")[..]);
    let (ty, lifted) =
        (schema.get("Keyless").unwrap(), Options::new().allow(Allow::BAD_OPEN_TYPES));
    for error in [Keyless::decode::<Der>(der).unwrap_err(), ty.decode::<Der>(der).unwrap_err()] {
        assert_eq!(error.lifted_by(), Some(Allow::BAD_OPEN_TYPES), "{error}");
    }
    let kept: Keyless = lifted.decode::<Der, _>(der).unwrap();
    assert!(matches!(&kept.token, Token::Unknown(any) if any.as_bytes() == [1, 1, 0xff]));
    assert_eq!(kept.encode::<Der>().unwrap(), der);
    assert_eq!(ty.encode::<Der>(&ty.options(lifted).decode::<Der>(der).unwrap()).unwrap(), der);
    let other = Token::Unknown(anything()).encode::<Der>();
    assert_eq!(other.unwrap_err().kind(), ErrorKind::KeyMismatch);
}

#[test]
fn a_value_without_a_key_has_the_one_type_that_it_fits() {
    fn check<R: Rules>(first: Either, expected: &[u8]) {
        let value = Several::new(first);
        assert_eq!(value.encode::<R>().unwrap(), expected);
        assert_eq!(Several::decode::<R>(expected).as_ref(), Ok(&value));
        let exported = Export::new("Keys").with::<exported::keys::Several>().to_schema().unwrap();
        let printed = Import::new().text("printed.asn", exported.to_asn1()).load().unwrap();
        for schema in [schema(), exported, printed] {
            let ty = schema.get("Several").unwrap();
            let read = ty.decode::<R>(expected).unwrap();
            assert!(matches!(read.get("first"), Some(Value::Open(..))), "{read}");
            assert_eq!(ty.encode::<Der>(&read), value.encode::<Der>());
        }
    }
    let plain = || Either::Plain(KnownType::Flag(true).into());
    check::<Der>(plain(), &unhex("300c a00a 3008 800101 a1030101ff"));
    check::<Der>(Either::Integer(3), &unhex("3005 a003 020103"));
    check::<Compact<Der>>(Either::Integer4(8), &unhex("3005 a003 020108"));
    check::<Uper>(Either::Integer(3), &unhex("00b000"));
    check::<Oer>(Either::Integer4(8), &unhex("00 02 0008"));
    check::<Jer>(plain(), br#"{"first":{"id":1,"value":true}}"#);
    check::<Jer>(Either::Ia5String("a".into()), br#"{"first":"a"}"#);
    let xml = "<Plain><id>1</id><value><BOOLEAN><true/></BOOLEAN></value></Plain>";
    check::<Xer>(plain(), format!("<Several><first>{xml}</first></Several>").as_bytes());
}

#[test]
fn a_value_that_fits_several_types_stays_encoded_and_is_passed_on() {
    let (schema, der) = (schema(), &unhex("3005 a003 020105")[..]);
    let (ty, value) = (schema.get("Several").unwrap(), Several::decode::<Der>(der).unwrap());
    assert!(matches!(&value.first, Either::Unknown(any) if any.as_bytes() == [2, 1, 5]));
    let jer = value.encode::<Jer>().unwrap();
    assert_eq!(ty.encode::<Jer>(&ty.decode::<Der>(der).unwrap()).unwrap(), jer);
    assert_eq!(Several::decode::<Jer>(&jer).unwrap().encode::<Der>().unwrap(), der);
    assert_eq!(ty.encode::<Der>(&ty.decode::<Jer>(&jer).unwrap()).unwrap(), der);
}

#[test]
fn a_value_that_fits_none_of_several_types_is_refused_unless_bad_open_types_are_allowed() {
    let (schema, lifted) = (schema(), Options::new().allow(Allow::BAD_OPEN_TYPES));
    let ty = schema.get("Several").unwrap();
    // NULL, a number and a string outside their constraints, and a `Plain` with a wrong member.
    for (hex, words) in [
        ("3004 a002 0500", "none of the types"),
        ("3005 a003 0201ff", "first"),
        ("3005 a003 160163", "first"),
        ("300b a009 3007 800101 a1020500", "value"),
    ] {
        let der = &unhex(hex)[..];
        for error in [Several::decode::<Der>(der).unwrap_err(), ty.decode::<Der>(der).unwrap_err()]
        {
            assert!(error.to_string().contains(words), "{error}");
        }
        assert_eq!(lifted.decode::<Der, Several>(der).unwrap().encode::<Der>().unwrap(), der);
        assert_eq!(ty.encode::<Der>(&ty.options(lifted).decode::<Der>(der).unwrap()).unwrap(), der);
    }
}

#[test]
fn bad_open_types_keeps_a_whole_message_that_needs_no_key() {
    let (schema, lifted) = (schema(), Options::new().allow(Allow::BAD_OPEN_TYPES));
    assert!(matches!(lifted.decode::<Der, _>(b"\x05\x00"), Ok(Token::Unknown(_))));
    assert!(matches!(lifted.decode::<Der, _>(b"\x05\x00"), Ok(Either::Unknown(_))));
    for ty in ["Token", "Either"].map(|name| schema.get(name).unwrap().options(lifted)) {
        assert!(matches!(ty.decode::<Der>(b"\x05\x00"), Ok(Value::Any(_))));
    }
}

#[test]
fn xer_names_the_type_in_an_open_type_without_a_key() {
    let (schema, xml) =
        (schema(), "<Plain><id>1</id><value><BOOLEAN><true/></BOOLEAN></value></Plain>");
    let (_, der) = messages().find(|(jer, _)| jer.contains("keyless")).unwrap();
    let Case::Keyless(value) = Case::decode::<Der>(&der).unwrap() else { panic!() };
    let (written, ty) = (value.encode::<Xer>().unwrap(), schema.get("Keyless").unwrap());
    assert!(String::from_utf8_lossy(&written).contains(&format!("<token>{xml}</token>")));
    assert_eq!(ty.encode::<Xer>(&ty.decode::<Xer>(&written).unwrap()).unwrap(), written);
}

#[test]
fn a_constant_holds_the_value_of_an_open_type() {
    assert_eq!(SAMPLE.value, Some(KnownType::Count(7)));
    assert_eq!(SIGNED.encode::<Der>().unwrap(), unhex("3008 800101 a1030101ff"));
    assert_eq!(DISTANT.tail, KnownType::Flag(false));
    assert_eq!(anything().as_bytes(), [1, 1, 0xff]);
}

#[test]
fn a_list_whose_default_is_empty_has_typed_elements() {
    let exported = Export::new("Keys").with::<exported::keys::Listed>().to_schema().unwrap();
    let (flag, inner) = (vec![KnownType::Flag(true)], ListedInner { values: Vec::new() });
    for (own, der, uper) in [
        (Vec::new(), "3005 800101 a200", "4010"),
        (flag, "300a 800101 a1030101ff a200", "c010101800"),
    ] {
        let (value, der) = (Listed { id: 1, own, inner: Some(inner.clone()) }, unhex(der));
        assert_eq!(Listed::decode::<Der>(&der).as_ref(), Ok(&value));
        assert_eq!(value.encode::<Der>().as_ref(), Ok(&der));
        assert_eq!(value.encode::<Compact<Uper>>(), Ok(unhex(uper)));
        for schema in [&schema(), &exported] {
            let ty = schema.get("Listed").unwrap();
            assert_eq!(ty.encode::<Uper>(&ty.decode::<Der>(&der).unwrap()), Ok(unhex(uper)));
        }
    }
    let schema = schema();
    let ty = schema.get("Listed").unwrap();
    let bare = Value::Sequence(vec![("id", Value::Integer(1))]);
    assert_eq!(ty.encode::<Der>(&bare), Ok(unhex("3003 800101")));
    // X.690 11.5.
    let sent = unhex("3005 800101 a100");
    let errors = [Listed::decode::<Der>(&sent).unwrap_err(), ty.decode::<Der>(&sent).unwrap_err()];
    assert_eq!(errors.map(|it| it.kind()), [ErrorKind::NotCanonical; 2]);
}
