//! What works without an allocator, and what is refused. These tests say most when they are run with
//! `--no-default-features --features derive,heapless`.

use core::fmt::Debug;

use asn1_core::{
    Aper, Asn1Decode, Asn1Encode, Ber, Cer, Coer, Compact, Containing, DecodeOwned, Der, ErrorKind,
    Oer, Rest, Rules, Uper,
};

macro_rules! in_every_rule {
    ($check:ident) => {
        in_every_rule!($check: Ber Der Cer Aper Uper Oer Coer)
    };
    ($check:ident: $($rule:ident)*) => {{
        $($check::<$rule>();
        $check::<Compact<$rule>>();)*
    }};
}

/// The encoding of `value`, which a slice of exactly its length takes.
fn encoded<R: Rules>(value: &impl Asn1Encode) -> Vec<u8> {
    let mut bytes = vec![0; value.encoded_len::<R>().unwrap()];
    assert_eq!(value.encode_to_slice::<R>(&mut bytes), Ok(bytes.len()), "{}", R::NAME);
    bytes
}

fn comes_back<R: Rules, T: Asn1Encode + DecodeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(T::decode::<R>(&encoded::<R>(value)).as_ref(), Ok(value), "{}", R::NAME);
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
struct Report {
    id: u8,
    #[asn1(string = ia5)]
    site: heapless::String<4>,
    #[asn1(defined_by = id)]
    body: Body,
    #[asn1(extension)]
    added: Option<Containing<[bool; 2]>>,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Body {
    #[asn1(key = 1)]
    Octets(heapless::Vec<u8, 300>),
}

fn report(len: usize) -> Report {
    let body = Body::Octets((0..len).map(|index| index as u8).collect());
    Report { id: 1, site: "ab".try_into().unwrap(), body, added: Some(Containing([true, false])) }
}

#[test]
fn open_types_additions_and_contained_encodings_come_back() {
    fn check<R: Rules>() {
        for len in [0, 126, 127, 300] {
            comes_back::<R, _>(&report(len));
        }
    }
    in_every_rule!(check);
}

#[test]
fn a_set_of_is_sorted_in_a_slice_of_exactly_its_length() {
    #[derive(Asn1Encode)]
    #[asn1(set_of)]
    struct Words([&'static str; 3]);

    let words = Words(["bb", "c", "a"]);
    assert_eq!(encoded::<Der>(&words), b"\x31\x0a\x0c\x01a\x0c\x01c\x0c\x02bb");
    assert_eq!(encoded::<Cer>(&words), b"\x31\x80\x0c\x01a\x0c\x01c\x0c\x02bb\0\0");
    assert_eq!(encoded::<Coer>(&words), b"\x01\x03\x01a\x01c\x02bb");
}

#[test]
fn a_string_in_segments_or_fragments_is_joined_in_its_collection() {
    fn check<R: Rules>() {
        comes_back::<R, heapless::Vec<u8, 17_000>>(&(0..17_000).map(|n| (n % 251) as u8).collect());
    }
    in_every_rule!(check: Cer Aper Uper);
}

#[test]
fn a_full_collection_or_buffer_is_an_error_that_names_it() {
    fn check<R: Rules>() {
        #[derive(Debug, Asn1Decode)]
        struct Small {
            _text: heapless::String<2>,
        }

        let error = Small::decode::<R>(&encoded::<R>(&("abc",))).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::CollectionFull, "Small._text"));
        assert!(error.to_string().contains("capacity of 2"), "{error}");
        let error = ("abc",).encode_to_slice::<R>(&mut [0; 3]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferFull);
    }
    in_every_rule!(check);
}

#[test]
fn an_encoding_in_pieces_inside_another_needs_an_allocator_and_says_so() {
    fn check<R: Rules>() {
        let value = Containing([7u8; 17_000]);
        match Containing::decode::<R>(&encoded::<R>(&value)) {
            Ok(decoded) => assert!(cfg!(feature = "alloc") && value == decoded),
            Err(error) => {
                assert!(!cfg!(feature = "alloc") && error.kind() == ErrorKind::CollectionFull);
                assert!(error.to_string().contains("allocator"), "{error}");
            }
        }
    }
    in_every_rule!(check: Cer Aper Uper);
}

#[test]
fn a_rest_passes_a_newer_message_on_from_its_collection_or_says_that_it_is_full() {
    #[derive(Debug, Asn1Encode, Asn1Decode)]
    struct Older<const N: usize> {
        flag: bool,
        rest: Rest<heapless::Vec<u8, N>>,
    }

    fn check<R: Rules>() {
        let newer = encoded::<R>(&(true, "abc"));
        let older = Older::<8>::decode::<R>(&newer).unwrap();
        assert!(older.flag && !older.rest.is_empty());
        assert_eq!(encoded::<R>(&older), newer, "{}", R::NAME);
        let error = Older::<2>::decode::<R>(&newer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::CollectionFull, "{}", R::NAME);
    }
    in_every_rule!(check);
}

#[test]
fn a_rest_borrows_whole_octets_from_the_input() {
    #[derive(Asn1Decode)]
    struct Older<'a>(bool, Rest<&'a [u8]>);

    let Older(flag, rest) = Older::decode::<Der>(b"\x30\x06\x01\x01\xff\x02\x01\x05").unwrap();
    assert_eq!((flag, rest.as_bytes()), (true, &b"\x02\x01\x05"[..]));
    let Older(flag, rest) = Older::decode::<Oer>(b"\xff\x05").unwrap();
    assert_eq!((flag, rest.as_bytes()), (true, &b"\x05"[..]));
}

#[cfg(feature = "zeroize")]
#[test]
fn a_secret_needs_no_allocator_and_leaves_nothing_past_the_message() {
    use asn1_core::{Integer, Secret};

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Key(#[asn1(set_of)] [Secret<[u8; 8]>; 2], Integer<Secret<heapless::Vec<u8, 4>>>);

    fn check<R: Rules>() {
        let number = Integer::from_signed_bytes(Secret::new([9, 9].into())).unwrap();
        let mut key = Key([[2; 8].into(), [1; 8].into()], number);
        let mut buffer = [0xff; 100];
        let len = key.encode_to_slice::<R>(&mut buffer).unwrap();
        assert!(buffer[len..].iter().all(|byte| *byte == 0), "{}", R::NAME);
        key.0.reverse();
        comes_back::<R, _>(&key);
    }
    in_every_rule!(check);
}

#[test]
fn a_lazy_list_and_an_unsigned_number_need_no_allocator() {
    use asn1_core::{Lazy, Unsigned};

    type Number = Unsigned<[u8; 200]>;
    fn check<R: Rules>() {
        let numbers = [Number::from_bytes([0x80; 200]), Number::from_bytes([0; 200])];
        let mut buffer = [0; 1024];
        let list = Lazy::new_in_slice::<R>(&numbers.as_slice(), &mut buffer).unwrap();
        let bytes = encoded::<R>(&(true, list));
        assert_eq!(bytes, encoded::<R>(&(true, numbers.as_slice())), "{}", R::NAME);
        type Received<'a> = (bool, Lazy<&'a [Number], heapless::Vec<u8, 256>>);
        let (_, list) = Received::decode::<R>(&bytes).unwrap();
        assert!(list.iter_from::<R>().eq(numbers.map(Ok)), "{}", R::NAME);
    }
    in_every_rule!(check);
}
