//! The quick paths for integers in BER, against a plain version.

use asn1_core::{Asn1Decode, Asn1Encode, Der, ErrorKind, Options};
use asn1_core_suite::tlv::tlv;
use asn1_core_suite::{Message, hex};

/// Two's complement in the fewest octets (X.690 8.3).
fn contents(number: i128) -> Vec<u8> {
    let mut octets = number.to_be_bytes().to_vec();
    while let [0, 0..0x80, ..] | [0xff, 0x80..=0xff, ..] = octets[..] {
        octets.remove(0);
    }
    octets
}

/// The numbers on either side of each power of two, and some between.
fn numbers() -> Vec<i128> {
    let mut rng = fastrand::Rng::with_seed(1);
    let around = |power: i128| [power - 1, power, power + 1, power + rng.i128(0..power)];
    (0..=72).map(|bit| 1 << bit).flat_map(around).flat_map(|number| [number, -number]).collect()
}

/// Tries every number alone, in a list, and at each distance from both ends of a message.
fn agrees<T: Message + TryFrom<i128> + Copy>() {
    for number in numbers() {
        let (element, value) = (tlv(&[2], &contents(number)), T::try_from(number).ok());
        let framed = |before: usize, element: &[u8], after: usize| {
            let (before, after) = (vec![0xff; before], vec![0xff; after]);
            let bytes = tlv(&[0x30], &[&tlv(&[4], &before), element, &tlv(&[4], &after)].concat());
            (before, after, bytes)
        };
        let list = tlv(&[0x30], &element.repeat(3));
        let Some(value) = value else {
            assert!(T::decode::<Der>(&element).is_err(), "{number}");
            assert!(<[T; 3]>::decode::<Der>(&list).is_err(), "{number}");
            assert!(<(Vec<u8>, T, Vec<u8>)>::decode::<Der>(&framed(9, &element, 9).2).is_err());
            continue;
        };
        assert_eq!(value.encode::<Der>().as_ref(), Ok(&element), "{number}");
        assert_eq!(T::decode::<Der>(&element), Ok(value));
        assert_eq!(Numbers(vec![value; 3]).encode::<Der>().as_ref(), Ok(&list), "{number}");
        assert_eq!(Numbers::decode::<Der>(&list), Ok(Numbers(vec![value; 3])));

        let sign = if number < 0 { 0xff } else { 0 };
        let padded = tlv(&[2], &[vec![sign], contents(number)].concat());
        for distance in 0..9 {
            let (before, after, bytes) = framed(distance, &element, 8 - distance);
            let message = (before, value, after);
            let mut exact = vec![0; bytes.len()];
            assert_eq!(message.encode_to_slice::<Der>(&mut exact), Ok(bytes.len()));
            assert_eq!(hex(&exact), hex(&bytes));
            assert_eq!(message.encode::<Der>().as_ref(), Ok(&bytes));
            assert_eq!(Asn1Decode::decode::<Der>(&bytes).as_ref(), Ok(&message));

            let bytes = framed(distance, &padded, 8 - distance).2;
            let error = <(Vec<u8>, T, Vec<u8>)>::decode::<Der>(&bytes).unwrap_err();
            assert_eq!((error.kind(), error.offset()), (ErrorKind::Malformed, 4 + distance));
            assert_eq!(Options::new().lenient(true).decode::<Der, _>(&bytes), Ok(message));
        }
    }
}

/// A list of INTEGER, even of `u8`.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Numbers<T>(#[asn1(each(implicit = universal(2)))] Vec<T>);

macro_rules! widths {
    ($($type:ident)*) => {
        mod the_quick_paths_equal_the_plain_one {
            $(#[test]
            fn $type() {
                super::agrees::<$type>();
            })*
        }
    };
}

widths!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128);
