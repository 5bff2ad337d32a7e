//! Tags that are given by their octets.

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::unhex;

use crate::expect::{is, kind, refusal};

/// Parts of an EMV response, in which 82 and 9F02 are both context-specific 2.
#[derive(Clone, Debug, Default, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(set, implicit = octets(0x77))]
struct Response {
    #[asn1(implicit = octets(0x9F02))]
    amount: Option<Vec<u8>>,
    #[asn1(implicit = 2)]
    profile: Option<[u8; 2]>,
}

#[test]
fn a_small_number_in_the_long_form_is_another_tag_than_the_short_one() {
    let both = Response { amount: Some(vec![7]), profile: Some([1, 2]) };
    is(both.clone(), "7708 82020102 9f020107");
    is(Response { profile: None, ..both.clone() }, "7704 9f020107");
    is(Response { amount: None, ..both.clone() }, "7704 82020102");
    let shuffled = unhex("7708 9f020107 82020102");
    assert_eq!(Response::decode::<Compact<Ber>>(&shuffled).as_ref(), Ok(&both));
    assert_eq!(both.encode::<Uper>().unwrap(), [0xc0, 0x40, 0x80, 0x41, 0xc0]);
}

#[test]
fn only_the_stated_octets_are_read() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(implicit = octets(0x5F01))]
    struct Version(u8);

    is(Version(7), "5f01 01 07");
    for other in ["41 01 07", "7f01 01 07", "5f02 01 07"] {
        assert_eq!(refusal::<Version>(other).kind(), ErrorKind::UnexpectedTag, "{other}");
    }
}

#[test]
fn the_constructed_bit_need_not_suit_the_contents() {
    /// A PIV data object.
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(implicit = octets(0x53))]
    struct Container {
        #[asn1(implicit = octets(0x70))]
        certificate: Vec<u8>,
        #[asn1(implicit = octets(0x71))]
        info: u8,
        #[asn1(implicit = octets(0xFE))]
        check: (),
    }

    let container = |certificate| Container { certificate, info: 0, check: () };
    is(container(vec![0xff]), "5308 7001ff 710100 fe00");
    let long = container(vec![0; 1001]);
    assert_eq!(long.encode::<Cer>().unwrap()[..8], unhex("538203f2 708203e9"));
    assert_eq!(Container::decode::<Cer>(&long.encode::<Cer>().unwrap()), Ok(long));
}

#[test]
fn oer_refuses_an_alternative_that_it_could_not_tell_from_another() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    enum Object {
        #[asn1(implicit = octets(0x9F02))]
        Amount(u8),
        #[asn1(implicit = octets(0x82))]
        Profile(u8),
        #[asn1(implicit = octets(0x9F03))]
        Cashback(u8),
    }

    is(vec![Object::Amount(1), Object::Profile(2)], "3007 9f020101 820102");
    assert_eq!(kind(Object::Amount(1).encode::<Oer>()), ErrorKind::WrongRules);
    for (value, bytes) in [(Object::Profile(1), [0x82, 1]), (Object::Cashback(1), [0x83, 1])] {
        assert_eq!(value.encode::<Oer>().unwrap(), bytes);
        assert_eq!(Object::decode::<Oer>(&bytes), Ok(value));
    }
}

#[test]
fn an_export_refuses_octets_that_no_tag_gives() {
    let error = Export::new("M").with::<Response>().to_schema().unwrap_err();
    assert!(error.to_string().contains("octets(..)"), "{error}");
}
