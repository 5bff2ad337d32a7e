//! One SEQUENCE OF, read an element at a time.

use std::io::{Read, repeat};

use asn1_core::ErrorKind::{
    LengthLimit, Malformed, NotCanonical, TrailingData, Truncated, UnexpectedTag,
};
use asn1_core::stream::Framing;
use asn1_core::{Ber, Cer, Coer, Der, Oer, Rules};
use asn1_core_suite::unhex;

use crate::source::Fault::{self, Fatal, Passing};
use crate::source::{Script, outcomes};

/// The elements, which are the same when the input comes a byte at a time.
fn elements<R: Rules>(text: &str) -> Vec<Result<u8, Fault>> {
    let bytes = unhex(text);
    let read = |size| outcomes(Framing::<R>::new().elements(Script::of(bytes.chunks(size))));
    assert_eq!(read(1), read(1000));
    read(1)
}

#[test]
fn a_list_has_a_definite_or_an_indefinite_length() {
    assert_eq!(elements::<Der>("3000"), []);
    assert_eq!(elements::<Cer>("3080 0000"), []);
    assert_eq!(elements::<Der>("308181 020107*43"), vec![Ok(7); 43]);
    assert_eq!(elements::<Ber>("308106 020107 020100"), [Ok(7), Ok(0)]);
    assert_eq!(elements::<Ber>("3080 020107 020100 0000"), [Ok(7), Ok(0)]);
}

#[test]
fn the_header_of_a_list_is_held_to_its_rules() {
    assert_eq!(elements::<Der>("3080 0000"), [Err(Fatal(NotCanonical, 0, 0))]);
    assert_eq!(elements::<Der>("308100"), [Err(Fatal(NotCanonical, 0, 0))]);
    assert_eq!(elements::<Cer>("3000"), [Err(Fatal(NotCanonical, 0, 0))]);
    assert_eq!(elements::<Ber>("3100"), [Err(Fatal(UnexpectedTag, 0, 0))]);
    assert_eq!(elements::<Ber>("1000"), [Err(Fatal(Malformed, 0, 0))]);
    assert_eq!(elements::<Ber>("3089 ff*9"), [Err(Fatal(LengthLimit, 0, 0))]);
}

#[test]
fn a_list_ends_where_it_says_and_the_input_with_it() {
    assert_eq!(elements::<Ber>("-"), [Err(Fatal(Truncated, 0, 0))]);
    for cut in ["3006 020107", "3006 020107 02", "3080 020107", "3080 020107 00"] {
        assert_eq!(elements::<Ber>(cut), [Ok(7), Err(Fatal(Truncated, 1, 5))]);
    }
    assert_eq!(elements::<Ber>("3005 020107 020109"), [Ok(7), Err(Fatal(Malformed, 1, 5))]);
    assert_eq!(elements::<Ber>("3003 020107 020109"), [Ok(7), Err(Fatal(TrailingData, 1, 5))]);
}

#[test]
fn an_element_that_does_not_decode_does_not_lose_the_next() {
    let read = elements::<Ber>("3080 3080 0000 020109 0000");
    assert_eq!(read, [Err(Passing(UnexpectedTag, 0, 2)), Ok(9)]);
}

#[test]
fn a_list_far_above_the_limit_is_read_with_little_held_back() {
    // Each six octets of 04 are an OCTET STRING of four.
    let list = [0x30, 0x84, 0x60, 0, 0, 0].chain(repeat(4).take(0x6000_0000));
    let mut reader = Framing::<Der>::new().max_len(6).elements::<[u8; 4], _>(list);
    assert!(reader.by_ref().take(100_000).all(|element| element.unwrap() == [4; 4]));
    let read = 0x6000_0000 - reader.get_mut().get_ref().1.limit();
    assert!((600_000..640_000).contains(&read), "{read}");
}

#[test]
fn an_oer_list_has_as_many_elements_as_its_quantity_says() {
    assert_eq!(elements::<Oer>("0100"), []);
    assert_eq!(elements::<Coer>("0180 07*128"), vec![Ok(7); 128]);
    assert_eq!(elements::<Oer>("020002 07 00"), [Ok(7), Ok(0)]);
    assert_eq!(elements::<Coer>("020002 07 00"), [Err(Fatal(NotCanonical, 0, 0))]);
    assert_eq!(elements::<Oer>("08 ff*8 07"), [Ok(7), Err(Fatal(Truncated, 1, 10))]);
    assert_eq!(elements::<Oer>("0101 07 09"), [Ok(7), Err(Fatal(TrailingData, 1, 3))]);
}

#[test]
fn a_huge_count_of_empty_elements_does_not_hang_the_reader() {
    let nulls = outcomes(Framing::<Oer>::new().elements::<(), _>(&unhex("08 ff*8")[..]));
    assert_eq!(nulls, [Err(Fatal(Malformed, 0, 9))]);
}
