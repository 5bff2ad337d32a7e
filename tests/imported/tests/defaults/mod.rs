//! DEFAULTs that hold open types and `CONTAINING`. The bytes are worked out from X.690.

use asn1_core::dynamic::Export;
use asn1_core::{Asn1Decode, Asn1Encode, Ber, Containing, Der, Options};
use asn1_schema::Import;
use bumpalo::Bump;
use imported_tests::{arena, in_place, owned};
use owned::open_defaults::{Digest, Digests, Mask, Masks, Settings};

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
