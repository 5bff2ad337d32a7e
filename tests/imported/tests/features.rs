//! The Rust forms that take care, in each kind of memory. The bytes are worked out from X.690.

mod constraints;
mod edges;
#[path = "../../support/hex.rs"]
mod hex;
mod kept;
mod keys;
mod subtypes;

use asn1_core::{Asn1Decode, Asn1Encode, Der, Options, oid};
use bumpalo::Bump;
use imported_tests::{arena, in_place, owned};

/// Each memory must read `bytes` as a value that it writes back the same.
macro_rules! in_every_memory {
    ($module:ident::$ty:ident, $bytes:expr) => {{
        let (bytes, bump): (&[u8], _) = (&$bytes, Bump::new());
        let borrowed =
            Options::new().in_arena(&bump).decode::<Der, arena::$module::$ty>(bytes).unwrap();
        assert_eq!(borrowed.encode::<Der>().unwrap(), bytes);
        assert_eq!(
            in_place::$module::$ty::decode::<Der>(bytes).unwrap().encode::<Der>().unwrap(),
            bytes
        );
        let value = owned::$module::$ty::decode::<Der>(bytes).unwrap();
        assert_eq!(value.encode::<Der>().unwrap(), bytes);
        value
    }};
}

mod defaults;
mod encoded;

#[test]
fn an_empty_sequence_takes_every_default() {
    use owned::features::{Address, Gain, Result};
    let settings = in_every_memory!(features::Settings, [0x30, 0]);
    assert_eq!(
        (settings.level.0, settings.ratio, settings.gain, settings.result),
        (200, 1.5, Gain::DbMinus6, Result::Ok)
    );
    assert!(settings.count == -300 && settings.big.0 == 100_000_000_000_000_000_000_i128);
    assert_eq!((&*settings.label.0, &*settings.text), ("a \"b\" \\", "hi"));
    assert_eq!((settings.legacy, settings.octets), (b"old".to_vec(), vec![1, 0xff]));
    assert_eq!(Vec::from_iter(settings.rights.0.iter()), [false, true]);
    assert_eq!(settings.oid, oid!("1.2.3"));
    assert_eq!(settings.address, Address { network: 0xabc, host: [1, 2] });
    assert_eq!(Vec::from_iter(settings.names.0.iter().map(|name| &*name.0)), ["x", "y"]);
    assert_eq!(settings.since.to_unix(), 1_933_135_628);
}

#[test]
fn constants_have_the_values_of_the_schema() {
    assert_eq!(
        (owned::shared::MAX_ITEMS, owned::shared::GREETING, owned::shared::BASE),
        (3, "hello", oid!("1.3.6"))
    );
    assert_eq!((owned::features::Level::HIGH.0, owned::features::Rights::WRITE), (200, 1));
    assert_eq!(
        owned::features::SOME.encode::<Der>().unwrap(),
        [0x30, 6, 0x80, 1, 0xff, 0x83, 1, 3]
    );
}

#[test]
fn items_keep_their_numbers_beside_an_unknown_one() {
    use owned::features::Sparse;
    assert_eq!(in_every_memory!(features::Sparse, [0x0a, 1, 0xff]), Sparse::Minus);
    assert!(matches!(in_every_memory!(features::Sparse, [0x0a, 1, 6]), Sparse::Unknown(_)));
}

#[test]
fn a_list_of_small_integers_is_not_an_octet_string() {
    assert_eq!(in_every_memory!(features::Octets, [0x30, 3, 2, 1, 7]).0, [7]);
}

#[test]
fn text_that_is_not_utf8_on_the_wire_is_copied_into_place() {
    assert_eq!(in_every_memory!(features::Wide, [0x30, 4, 0x1e, 2, 0x20, 0xac]).0, ["€"]);
}

#[test]
fn a_parameter_is_wrapped_and_a_second_root_list_is_tagged_before_the_additions() {
    let bytes = [
        0x30, 19, 0x80, 1, 0xff, 0x82, 1, 0, 0x83, 1, 0xff, 0xa4, 5, 0xa1, 3, 1, 1, 0xff, 0x81, 1,
        0,
    ];
    let value = in_every_memory!(features::Versioned, bytes);
    assert_eq!((value.a, value.b, value.e), (true, Some(false), false));
    assert_eq!(value.group_1.unwrap().d, Some(owned::features::MaybeBoolean::Setup(true)));
    assert_eq!(in_every_memory!(features::Versioned, [0x30, 6, 0x80, 1, 0xff, 0x81, 1, 0]).b, None);
}

#[test]
fn contained_values_are_decoded_and_checked() {
    let mut bytes =
        [0x30, 19, 0x80, 11, 0x30, 9, 0x80, 3, 4, 0xab, 0xc0, 0x81, 2, 1, 2, 0x81, 4, 0, 2, 1, 7];
    let wrapper = in_every_memory!(features::Wrapper, bytes);
    assert_eq!((wrapper.inner.0.network, wrapper.bits.0), (0xabc, 7));
    bytes[20] = 8;
    assert!(owned::features::Wrapper::decode::<Der>(&bytes).is_err());
}

#[test]
fn a_key_chooses_the_type_of_an_open_value() {
    use owned::features::Kinds;
    let message =
        in_every_memory!(features::Message, [0x30, 10, 0x80, 1, 2, 0xa1, 5, 0xa7, 3, 2, 1, 5]);
    assert_eq!(message.bodies, [Kinds::Integer(5)]);
    let newer = in_every_memory!(features::Message, [0x30, 8, 0x80, 1, 9, 0xa1, 3, 1, 1, 0]);
    assert!(matches!(newer.bodies[..], [Kinds::Unknown(_)]));
    let other = in_every_memory!(shared::Other, [0x28, 10, 6, 3, 0x2b, 6, 1, 0xa0, 3, 1, 1, 0xff]);
    assert_eq!(other.value, owned::shared::Known::Boolean(true));
}

#[test]
fn external_has_the_form_of_x690() {
    let external = in_every_memory!(shared::Foreign, [0x28, 7, 6, 2, 0x2a, 3, 0x81, 1, 9]);
    assert_eq!(external.encoding, owned::builtin::ExternalEncoding::OctetAligned(vec![9]));
}

#[test]
fn several_tags_on_one_type_all_reach_the_wire() {
    in_every_memory!(shared::Twice, [0xa1, 11, 0x62, 9, 0x30, 7, 0xa3, 5, 0xa4, 3, 1, 1, 0xff]);
}

#[test]
fn types_may_hold_themselves() {
    macro_rules! both {
        ($ty:ident, $bytes:expr) => {{
            let (bytes, bump): (&[u8], _) = (&$bytes, Bump::new());
            let borrowed =
                Options::new().in_arena(&bump).decode::<Der, arena::recursive::$ty>(bytes).unwrap();
            assert_eq!(borrowed.encode::<Der>().unwrap(), bytes);
            let value = owned::recursive::$ty::decode::<Der>(bytes).unwrap();
            assert_eq!(value.encode::<Der>().unwrap(), bytes);
            value
        }};
    }
    use owned::recursive::{Filter, Nodes};
    assert_eq!(both!(Query, [0x30, 0]).filter, Filter::Not(Box::new(Filter::Flag(true))));
    assert!(
        matches!(both!(Filter, [0xa1, 5, 0xa2, 3, 1, 1, 0]), Filter::All(all) if all[0].0 == Filter::Flag(false))
    );
    assert_eq!(both!(Tree, [0x30, 4, 0xa0, 2, 0xa0, 0]).0.len(), 1);
    assert!(both!(Chain, [0x30, 2, 0xa0, 0]).group_1.is_some());
    assert!(both!(Onion, [0x30, 4, 4, 2, 0x30, 0]).inner.is_some());
    let node = both!(Node, [0x30, 14, 2, 1, 1, 0xa0, 9, 0x30, 7, 2, 1, 0, 0xa0, 2, 5, 0]);
    assert!(matches!(node.body, Nodes::Node(_)));
}
