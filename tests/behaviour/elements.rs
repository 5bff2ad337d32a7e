//! An `Any` taken apart and put together, and identifiers as patterns and keys.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use asn1_core::{
    Any, Asn1Decode, Asn1Encode, Ber, BitString, Cer, Containing, Der, ErrorKind, Integer, Oer,
    Oid, Rest, Tag, TagClass, WithRaw, oid,
};
use asn1_core_suite::{hex, unhex};

use crate::expect::kind;

fn ber(text: &str) -> Any {
    Any::from_encoded::<Ber>(unhex(text)).unwrap()
}

#[test]
fn an_element_has_a_tag_contents_and_children_in_every_form() {
    let any = ber("7f2180 5f2901 07 3080 0500 0000 c08101 09 0000");
    let tag = any.tag().unwrap();
    assert_eq!(
        (tag.class(), tag.number(), tag.is_constructed()),
        (TagClass::Application, 33, true)
    );
    assert_eq!(any.contents().unwrap(), unhex("5f2901 07 3080 0500 0000 c08101 09"));
    let children: Vec<_> =
        any.children().map(|it| (it.tag().unwrap(), it.contents().unwrap())).collect();
    let expected =
        [(Tag::application(41), &[7][..]), (Tag::SEQUENCE, &[5, 0]), (Tag::private(0), &[9])];
    assert_eq!(children, expected);
    assert_eq!(ber("0402 0500").children().count(), 0);
}

#[test]
fn what_is_no_element_has_no_parts() {
    let signature = Containing::<Any>::decode::<Der>(&unhex("0403 3005ff")).unwrap().0;
    for any in [Any::from_encoded::<Oer>(unhex("3002 0500")).unwrap(), signature] {
        assert_eq!((any.tag(), any.contents(), any.children().count()), (None, None, 0));
        assert_eq!(kind(any.to_der()), ErrorKind::WrongRules);
    }
}

#[test]
fn an_element_is_made_of_a_tag_and_contents() {
    let made = |tag, contents| Any::from_parts(tag, unhex(contents));
    let der = |tag, contents| made(tag, contents).unwrap().encode::<Der>();
    assert_eq!(
        der(Tag::private(0x4d41_4e50).constructed(), "0500"),
        Ok(unhex("ff84ea859c50 02 0500"))
    );
    assert_eq!(der(Tag::OCTET_STRING, "07*300"), Ok(unhex("0482012c 07*300")));
    assert_eq!(kind(der(Tag::BOOLEAN, "01")), ErrorKind::WrongRules);
    assert_eq!(made(Tag::BOOLEAN, "01").unwrap().encode::<Ber>(), Ok(unhex("010101")));
    for (tag, contents) in [(Tag::universal(0), ""), (Tag::universal(16), ""), (Tag::SET, "0501")] {
        assert!(made(tag, contents).is_err(), "{tag}");
    }
    assert_eq!(kind(Any::from_parts_in_slice(Tag::NULL, [], &mut [0])), ErrorKind::BufferFull);
}

#[test]
fn ber_is_rewritten_as_der() {
    for (from, to) in [
        ("3080 048101 07 0000", "3003 040107"),
        ("a080 3080 0000 0000", "a002 3000"),
        ("010101", "0101ff"),
        // The strings of X.690 8.6.4.2 and 8.23.5.
        ("2380 0303000a3b 0305045f291cd0 0000", "0307 040a3b5f291cd0"),
        ("3a09 04034a6f6e 04026573", "1a05 4a6f6e6573"),
        ("0302 04ff", "0302 04f0"),
        ("3106 020102 020101", "3106 020101 020102"),
        ("3107 8200 a000 0101ff", "3107 0101ff a000 8200"),
        // As a SET OF this is sorted, though as a SET it is not.
        ("3104 8200 a000", "3104 8200 a000"),
        // Four times 16 to the first is two to the sixth.
        ("0903 a00104", "0903 800601"),
        ("0903 013130", "0905 03312e4531"),
        ("170f 393230363232313233342b30313030", "170d 3932303632323131333430305a"),
        ("1812 31393932303732323133323130302e33305a", "1811 31393932303732323133323130302e335a"),
        ("8101 01", "8101 01"),
    ] {
        let der = ber(from).to_der().unwrap();
        assert_eq!(hex(&der.encode::<Der>().unwrap()), hex(&unhex(to)), "{from}");
    }
    let cer = Any::from_value::<Cer>(&(vec![7u8; 2500],)).unwrap();
    assert_eq!(cer.to_der().unwrap().as_bytes(), unhex("308209c8 048209c4 07*2500"));
}

#[test]
fn contents_without_a_der_are_refused_with_their_place() {
    let refusal = |text| ber(text).to_der().map_err(|error| (error.kind(), error.offset()));
    assert_eq!(refusal("3006 0500 02020005"), Err((ErrorKind::Malformed, 4)));
    assert_eq!(refusal("0100"), Err((ErrorKind::Malformed, 0)));
    assert_eq!(refusal("180a 31393932303732323133"), Err((ErrorKind::NotCanonical, 0)));
}

#[test]
fn values_are_ordered_by_their_bytes_and_so_can_be_in_a_set() {
    let der = unhex("3108 0101ff 020105 0500");
    let set = BTreeSet::<Any>::decode::<Der>(&der).unwrap();
    assert_eq!(set.first().and_then(Any::tag), Some(Tag::BOOLEAN));
    assert_eq!(set.encode::<Der>().unwrap(), der);
    assert!(ber("020105").borrowed() < ber("020106"));
}

#[test]
fn accessors_of_borrowed_values_keep_the_lifetime_of_the_input() {
    type B<'a> = &'a [u8];
    type Parts<'a> =
        (Any<B<'a>>, Integer<B<'a>>, BitString<B<'a>>, WithRaw<bool, B<'a>>, Rest<B<'a>>);
    fn parts(der: &[u8]) -> (&str, [&[u8]; 5]) {
        let (any, number, bits, flag, rest) = Parts::decode::<Der>(der).unwrap();
        let magnitude = number.unsigned_bytes().unwrap();
        let all =
            [any.contents().unwrap(), magnitude, bits.as_bytes(), flag.as_bytes(), rest.as_bytes()];
        (any.decode_as::<Der, _>().unwrap(), all)
    }
    let der = unhex("300f 0c0161 02020080 03020780 0101ff 09");
    assert_eq!(parts(&der), ("a", [&b"a"[..], &[0x80], &[0x80], &[1, 1, 0xff], &[9]]));
}

#[test]
fn a_value_with_its_bytes_moves_to_owned_storage() {
    let owned = WithRaw::<bool, &[u8]>::decode::<Ber>(&unhex("010101")).unwrap().to_owned_storage();
    assert_eq!((*owned, owned.encode::<Ber>()), (true, Ok(unhex("010101"))));
}

const NAME: Oid<&[u8]> = oid!("2.5.4.3");
const COUNTRY: Oid<&[u8]> = oid!("2.5.4.6");

#[test]
fn a_constant_identifier_is_a_pattern() {
    let label = |id: Oid<&[u8]>| match id {
        NAME => "CN",
        COUNTRY => "C",
        _ => "?",
    };
    assert_eq!(label(Oid::decode::<Der>(&unhex("0603 550406")).unwrap()), "C");
    assert_eq!(label("2.5.4.3".parse::<Oid>().unwrap().borrowed()), "CN");
    assert_eq!(label(oid!("2.5.4.3.1")), "?");
}

#[test]
fn a_constant_identifier_finds_an_owned_one_in_a_map() {
    // By their octets, the last two would be in the other order.
    let ids = ["2.5.4.3", "2.5.16383", "2.5.16384"].map(|text| text.parse::<Oid>().unwrap());
    let sorted: BTreeMap<Oid, usize> = ids.clone().into_iter().zip(0..).collect();
    let found =
        [NAME, oid!("2.5.16383"), oid!("2.5.16384"), COUNTRY].map(|id| sorted.get(id.as_key()));
    assert_eq!(found, [Some(&0), Some(&1), Some(&2), None]);
    let hashed = HashSet::from(ids);
    assert!(hashed.contains(NAME.as_key()) && !hashed.contains(COUNTRY.as_key()));
}

#[test]
fn a_bit_string_is_made_from_a_number_and_a_width() {
    let id = <BitString>::from_number(0x2f_0001, 22).unwrap();
    assert_eq!((id.encode::<Der>(), id.to_number()), (Ok(unhex("0304 02bc0004")), Some(0x2f_0001)));
    assert_eq!(<BitString>::from_number(0, 0).unwrap().len(), 0);
    assert_eq!(BitString::<[u8; 16]>::from_number(u128::MAX, 128).unwrap().as_bytes(), [0xff; 16]);
    for (number, width) in [(4, 2), (1, 0), (0, 129)] {
        assert!(<BitString>::from_number(number, width).is_err());
    }
    assert_eq!(BitString::from_bytes([0; 17]).to_number(), None);
}
