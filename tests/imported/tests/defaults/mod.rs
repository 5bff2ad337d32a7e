//! DEFAULTs that hold open types and `CONTAINING`. The bytes are worked out from X.690.

use asn1_core::dynamic::{Export, Value};
use asn1_core::{
    Asn1Decode, Asn1Encode, Ber, Compact, Containing, DecodeOwned, Der, ErrorKind, Options, Rules,
};
use asn1_schema::Import;
use bumpalo::Bump;
use imported_tests::{arena, in_place, owned};
use owned::open_defaults::{Digest, Digests, Mask, Masks, Settings};

use crate::hex::{hex, unhex};

#[allow(dead_code)]
mod exported {
    include!(concat!(env!("OUT_DIR"), "/exported.rs"));
}

const EMPTY: &[u8] = b"\x30\x00";
/// Each component in turn, sent with its default.
const SPELT_OUT: [&[u8]; 3] = [
    b"\x30\x0a\xa0\x08\x80\x01\x01\xa1\x03\x01\x01\xff",
    b"\x30\x11\xa1\x0f\x80\x01\x03\xa1\x0a\x30\x08\x80\x01\x01\xa1\x03\x01\x01\xff",
    b"\x30\x0a\x82\x08\x31\x06\x02\x01\x01\x02\x01\x02",
];
/// The same, each with one value changed.
const OTHERS: [&[u8]; 3] = [
    b"\x30\x0a\xa0\x08\x80\x01\x01\xa1\x03\x01\x01\x00",
    b"\x30\x11\xa1\x0f\x80\x01\x03\xa1\x0a\x30\x08\x80\x01\x01\xa1\x03\x01\x01\x00",
    b"\x30\x0a\x82\x08\x31\x06\x02\x01\x01\x02\x01\x03",
];

#[test]
fn generated_types_apply_defaults_that_hold_open_types() {
    let digest = Digest { id: 1, with: Some(Digests::Boolean(true)) };
    let mask = Mask { id: 3, with: Masks::Digest(digest.clone()) };
    let expected = Settings { digest, mask, sizes: Containing(vec![2, 1]) };
    assert_eq!(in_every_memory!(open_defaults::Settings, *b"\x30\x00"), expected);
    for bytes in SPELT_OUT {
        assert!(Settings::decode::<Der>(bytes).is_err(), "{bytes:x?}");
        assert_eq!(Settings::decode::<Ber>(bytes).unwrap().encode::<Der>().unwrap(), EMPTY);
    }
    for bytes in OTHERS {
        assert_ne!(in_every_memory!(open_defaults::Settings, bytes), expected);
    }
}

#[test]
fn the_interpreter_applies_defaults_that_hold_open_types() {
    let schema = Import::new().schema("defaults.asn").load().unwrap();
    let ty = schema.get("Settings").unwrap();
    assert_eq!(
        ty.decode::<Der>(EMPTY).unwrap().to_string(),
        "{ digest { id 1, with BOOLEAN : TRUE }, \
         mask { id 3, with Digest : { id 1, with BOOLEAN : TRUE } }, sizes CONTAINING { 2, 1 } }"
    );
    for bytes in SPELT_OUT {
        assert!(ty.decode::<Der>(bytes).is_err(), "{bytes:x?}");
        assert_eq!(ty.encode::<Der>(&ty.decode::<Ber>(bytes).unwrap()).unwrap(), EMPTY);
    }
    for bytes in OTHERS {
        assert_eq!(ty.encode::<Der>(&ty.decode::<Der>(bytes).unwrap()).unwrap(), bytes);
    }
}

#[test]
fn an_exported_module_keeps_a_default_that_holds_an_open_type() {
    let exported = Export::new("M").with::<exported::open_defaults::Masked>().to_schema().unwrap();
    let imported = Import::new().text("m.asn", exported.to_asn1()).load().unwrap();
    for schema in [exported, imported] {
        let value = schema.get("Masked").unwrap().decode::<Der>(EMPTY).unwrap();
        let expected = "{ mask { id 3, with Digest : { id 1, with BOOLEAN : TRUE } } }";
        assert_eq!(value.to_string(), expected);
    }
}

/// What the generated type and the interpreter both write in DER of what they read in `R`.
fn relayed<R: Rules, T: DecodeOwned + Asn1Encode>(name: &str, bytes: &str) -> Option<String> {
    let schema = Import::new().schema("defaults.asn").load().unwrap();
    let (ty, bytes) = (schema.get(name).unwrap(), unhex(bytes));
    let der = ty.decode::<R>(&bytes).ok().map(|value| ty.encode::<Der>(&value).unwrap());
    assert_eq!(T::decode::<R>(&bytes).ok().map(|it| it.encode::<Der>().unwrap()), der);
    assert_eq!(
        T::decode::<Compact<R>>(&bytes).ok().map(|it| it.encode::<Compact<Der>>().unwrap()),
        der
    );
    der.as_deref().map(hex)
}

#[test]
fn an_open_type_has_its_default_under_each_key_of_that_type() {
    use owned::open_defaults::{Note, Notes};

    assert_eq!(
        in_every_memory!(open_defaults::Note, *b"\x30\x03\x80\x01\x01").with,
        Some(Notes::Null(()))
    );
    assert_eq!(
        in_every_memory!(open_defaults::Note, *b"\x30\x03\x80\x01\x03").with,
        Some(Notes::Null2(()))
    );
    assert_eq!(in_every_memory!(open_defaults::Note, *b"\x30\x03\x80\x01\x09").with, None);
    for id in [1, 3] {
        let (sent, absent) = (format!("3007 80010{id} a1020500"), format!("300380010{id}"));
        assert_eq!(relayed::<Der, Note>("Note", &sent), None);
        assert_eq!(relayed::<Ber, Note>("Note", &sent).as_ref(), Some(&absent));
        assert_eq!(relayed::<Der, Note>("Note", &absent), Some(absent));
    }
    assert_eq!(relayed::<Der, Note>("Note", "3003800109").unwrap(), "3003800109");
    let mismatched = Note { id: 3, with: Some(Notes::Null(())) };
    assert_eq!(mismatched.encode::<Der>().unwrap_err().kind(), ErrorKind::KeyMismatch);
}

#[test]
fn a_key_that_is_left_to_its_default_selects_the_type() {
    use owned::open_defaults::{Note, Notes};

    let der = b"\x30\x05\xa1\x03\x01\x01\xff";
    assert_eq!(
        in_every_memory!(open_defaults::Note, *der),
        Note { id: 2, with: Some(Notes::Boolean(true)) }
    );
    let schema = Import::new().schema("defaults.asn").load().unwrap();
    let ty = schema.get("Note").unwrap();
    assert_eq!(ty.decode::<Der>(der).unwrap().to_string(), "{ id 2, with BOOLEAN : TRUE }");
    assert_eq!(
        ty.decode::<Der>(b"\x30\x03\x80\x01\x03").unwrap().to_string(),
        "{ id 3, with NULL : NULL }"
    );
    let keyless =
        Value::Sequence(vec![("with", Value::Open("BOOLEAN", Value::Boolean(true).into()))]);
    assert_eq!(ty.encode::<Der>(&keyless).unwrap(), der);
}

#[test]
fn a_default_may_use_a_key_that_its_extensible_set_does_not_list() {
    use owned::open_defaults::{Salt, Salted, Salts};

    let salted = in_every_memory!(open_defaults::Salted, *b"\x30\x00");
    assert_eq!(salted.salt, Salt { id: 7, with: Salts::Boolean(true) });
    assert_eq!(relayed::<Der, Salted>("Salted", "3007 a005 a103 0101ff"), None);
    assert_eq!(relayed::<Ber, Salted>("Salted", "3007 a005 a103 0101ff").unwrap(), "3000");
}
