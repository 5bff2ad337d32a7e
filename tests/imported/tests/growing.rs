//! Messages of a later release, in the types of an earlier one.

use asn1_core::{Asn1Decode, Asn1Encode, Jer, Options, Uper};
use bumpalo::Bump;
use imported_tests::{arena, in_place, owned};

#[test]
fn a_newer_message_is_read_and_passed_on_in_every_memory() {
    // A length of 3, `a` and 22 bits of extension, and `last`.
    let (bytes, bump) = ([0x03, 0xc4, 0x8d, 0x00, 0x80], Bump::new());
    let carrier = owned::growing::Carrier::decode::<Uper>(&bytes).unwrap();
    assert!(carrier.c.a && carrier.last);
    assert_eq!(carrier.c.non_critical_extension.as_ref().unwrap().rest.bit_len(), 22);
    assert_eq!(carrier.encode::<Uper>().unwrap(), bytes);

    let borrowed = Options::new().in_arena(&bump).decode::<Uper, arena::growing::Carrier>(&bytes);
    assert_eq!(borrowed.unwrap().encode::<Uper>().unwrap(), bytes);
    let in_place = in_place::growing::Carrier::decode::<Uper>(&bytes).unwrap();
    assert_eq!(in_place.encode::<Uper>().unwrap(), bytes);
}

#[test]
fn a_placeholder_is_built_by_default_and_is_an_empty_sequence() {
    use owned::growing::{ListedItemNonCriticalExtension, Message, Setup};

    let setup = Setup { a: true, non_critical_extension: Some(Default::default()) };
    assert_eq!(setup.encode::<Uper>().unwrap(), [0xc0]);
    assert_eq!(setup.encode::<Jer>().unwrap(), br#"{"a":true,"nonCriticalExtension":{}}"#);
    assert_eq!(
        Message::MessageClassExtension(Default::default()).encode::<Uper>().unwrap(),
        [0x80]
    );
    // The next element follows this one, so it has no field.
    assert_eq!(ListedItemNonCriticalExtension {}.encode::<Uper>().unwrap(), [0]);
}

#[test]
fn a_type_that_also_stands_in_the_middle_keeps_the_rest_at_the_end() {
    use owned::growing::{Pair, SetupEmbedded};

    // Each has the bits 11, and 12 more bits follow the last.
    let pair = Pair::decode::<Uper>(&[0xf1, 0x23]).unwrap();
    assert!(matches!(pair.first, SetupEmbedded { a: true, non_critical_extension: Some(_) }));
    assert_eq!(pair.last.non_critical_extension.as_ref().unwrap().rest.as_bytes(), [0x12, 0x30]);
    assert_eq!(pair.encode::<Uper>().unwrap(), [0xf1, 0x23]);
}

/// The types with serde's derives.
mod stored {
    include!(concat!(env!("OUT_DIR"), "/stored.rs"));
}

/// The same from an import that gave no `Rest`.
mod without_rest {
    include!("growing/without_rest.rs");
}

#[test]
fn json_stored_from_types_without_a_rest_opens_unchanged() {
    use stored::growing::{Message, PLAIN};

    let json = r#"[{"Setup":{"a":true,"non_critical_extension":{}}},{"MessageClassExtension":{}}]"#;
    let old: Vec<without_rest::growing::Message> = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&old).unwrap(), json);
    let new: Vec<Message> = serde_json::from_str(json).unwrap();
    assert_eq!(new, [Message::Setup(PLAIN), Message::MessageClassExtension(Default::default())]);
}

#[test]
fn postcard_stored_from_types_without_a_rest_migrates_through_json() {
    use stored::growing::{Carrier, PLAIN};

    // `a`, `Some` of an empty struct, and `last`.
    let old: without_rest::growing::Carrier = postcard::from_bytes(&[1, 1, 1]).unwrap();
    let new: Carrier = serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap();
    assert_eq!(new, Carrier { c: asn1_core::Containing(PLAIN), last: true });
    assert_eq!(new.encode::<Uper>(), old.encode::<Uper>());
    assert_eq!(postcard::to_allocvec(&new).unwrap(), [1, 1, 0, 1]);
    assert_eq!(postcard::from_bytes(&[1, 1, 0, 1]), Ok(new));
}
