//! Values on either side of a back end's check.

use asn1_core::{
    Any, Aper, Asn1Decode, Asn1Encode, Ber, Cer, Der, ErrorKind, Oer, UnknownAdditions,
};
use asn1_core_suite::unhex;

use crate::expect::kind;

#[test]
fn unknown_members_of_a_set_are_borrowed_only_if_they_are_adjacent() {
    #[derive(Debug, Asn1Decode)]
    #[asn1(set, extensible)]
    struct Old<'a> {
        _known: bool,
        #[asn1(unknown)]
        rest: UnknownAdditions<&'a [u8]>,
    }

    let adjacent = unhex("3107 8000 8100 0101ff");
    assert_eq!(Old::decode::<Ber>(&adjacent).unwrap().rest.as_bytes(), unhex("8000 8100"));
    assert_eq!(kind(Old::decode::<Ber>(&unhex("3107 8000 0101ff 8100"))), ErrorKind::CannotBorrow);
}

/// X.696 11.4.
#[test]
fn the_item_128_needs_the_long_form_in_oer() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    enum Item {
        Short = 127,
        Long = 128,
    }

    assert_eq!(Item::decode::<Oer>(&[0x7f]), Ok(Item::Short));
    assert_eq!(Item::decode::<Oer>(&[0x82, 0x00, 0x80]), Ok(Item::Long));
    assert_eq!(kind(Item::decode::<Oer>(&[0x80])), ErrorKind::Malformed);
}

/// X.696 8.7.2.
#[test]
fn the_tag_63_is_the_first_of_the_long_form_in_oer() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    #[asn1(choice)]
    enum Tagged {
        #[asn1(implicit = 62)]
        Short,
        #[asn1(implicit = 63)]
        Long,
    }

    assert_eq!(Tagged::decode::<Oer>(&[0xbe]), Ok(Tagged::Short));
    assert_eq!(Tagged::decode::<Oer>(&[0xbf, 0x3f]), Ok(Tagged::Long));
    assert_eq!(kind(Tagged::decode::<Oer>(&[0xbf, 0x3e])), ErrorKind::Malformed);
}

#[test]
fn text_in_an_octet_string_is_sized_and_aligned_as_octets() {
    #[derive(Asn1Encode)]
    struct Short(bool, #[asn1(string = octets, size = 0..=1)] &'static str);

    // X.691 17.8.
    assert_eq!(Short(true, "a").encode::<Aper>().unwrap(), [0xc0, 0x61]);
    assert_eq!(kind(Short(true, "é").encode::<Der>()), ErrorKind::Constraint);
}

#[test]
fn an_any_does_not_look_into_a_primitive_string_unless_cer_needs_segments() {
    let unused_bits_of_nothing = [0x03, 0x01, 0x07];
    assert!(<Any>::decode::<Cer>(&unused_bits_of_nothing).is_ok());
    let long = unhex("048203e9 00*1001");
    assert!(<Any>::decode::<Der>(&long).is_ok());
    assert_eq!(kind(<Any>::decode::<Cer>(&long)), ErrorKind::NotCanonical);
}
