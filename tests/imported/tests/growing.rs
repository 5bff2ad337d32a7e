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
