//! Open types whose keys are not beside them. The bytes are worked out from X.690 and X.691.

use asn1_core::dynamic::{Export, Schema};
use asn1_core::{
    Allow, Aper, Asn1Decode, Asn1Encode, Ber, CanonicalAper, CanonicalUper, Cer, Coer, Compact,
    Cxer, Der, ErrorKind, Jer, Oer, Options, Rules, Uper, ValueError, Xer,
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
        pub id: i64,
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
                let error = options.encode::<R>(&element).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::KeyMismatch);
                assert!(error.to_string().contains("the unknown variant has no key"), "{error}");
            }
            element.id = 9.into();
            assert_eq!(element.encode::<R>(), peer::Plain { id: 9, ..sent }.encode::<R>());
        }
    }
    check::<Ber>();
    check::<Cer>();
    check::<Der>();
    check::<Aper>();
    check::<Uper>();
    check::<Compact<Uper>>();
    check::<CanonicalAper>();
    check::<CanonicalUper>();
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
