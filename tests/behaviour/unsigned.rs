//! `Unsigned`, and integers in hexadecimal.

use asn1_core::dynamic::Export;
use asn1_core::{
    Allow, Aper, Asn1Codec, Asn1Decode, Asn1Encode, Asn1Schema, Compact, Der, ErrorKind, Integer,
    Jer, Oer, Options, Rules, Unsigned, Uper, max_encoded_len,
};
use asn1_core_suite::{Rule, unhex, with_rule};

use crate::expect::{is, kind, refusal};

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
struct Numbers<N> {
    #[asn1(range = 0..)]
    natural: N,
    #[asn1(range = ..)]
    plain: N,
}

fn is_as_an_integer<R: Rules>(magnitude: &[u8]) {
    let integer = Integer::from_unsigned_bytes(magnitude);
    let bytes = Numbers { natural: integer.clone(), plain: integer }.encode::<R>().unwrap();
    let unsigned = Unsigned::from_bytes(magnitude.to_vec());
    let numbers = Numbers { natural: unsigned.clone(), plain: unsigned };
    assert_eq!(numbers.encode::<R>().unwrap(), bytes, "{}", R::NAME);
    assert_eq!(Numbers::<Unsigned>::decode::<Compact<R>>(&bytes).unwrap(), numbers, "{}", R::NAME);
}

#[test]
fn it_has_the_bytes_of_an_integer_in_every_rule() {
    for text in ["-", "00", "7f", "80", "000080", "ff*16", "ff*17", "80*1024", "80*1025"] {
        for &rule in Rule::ALL {
            with_rule!(rule, R => is_as_an_integer::<R>(&unhex(text)));
        }
        is_as_an_integer::<Jer>(&unhex(text));
    }
    // X.691 13.2.3 and X.696 10.3 e): with a lower bound there is no sign octet.
    assert_eq!(Unsigned::from(128u8).encode::<Uper>().unwrap(), [1, 0x80]);
    assert_eq!(Unsigned::from(128u8).encode::<Oer>().unwrap(), [1, 0x80]);
}

#[test]
fn an_array_is_filled_from_the_right_and_refuses_what_it_cannot_hold() {
    is(Unsigned::from_bytes([0, 0, 1]), "020101");
    is(Unsigned::from_bytes([0xff; 3]), "020400ffffff");
    let mut reused = Unsigned::from_bytes([0xff; 3]);
    reused.decode_into::<Der>(&unhex("020100")).unwrap();
    assert_eq!(reused.into_storage(), [0; 3]);
    assert_eq!(refusal::<Unsigned<[u8; 3]>>("020401000000").kind(), ErrorKind::Overflow);
    assert_eq!(max_encoded_len::<Der, Unsigned<[u8; 32]>>(), 35);
    assert_eq!(max_encoded_len::<Oer, Unsigned<[u8; 32]>>(), 33);
}

#[test]
fn a_negative_number_is_refused_unless_a_missing_zero_is_allowed() {
    assert_eq!(refusal::<Unsigned>("020180").kind(), ErrorKind::Constraint);
    assert_eq!(refusal::<Numbers<Unsigned>>("3006 020100 020180").kind(), ErrorKind::Overflow);
    let allowing =
        |fault| Options::new().allow(fault).decode::<Der, Unsigned<&[u8]>>(b"\x02\x01\x80");
    assert_eq!(kind(allowing(Allow::CONSTRAINTS)), ErrorKind::Constraint);
    assert_eq!(allowing(Allow::UNSIGNED_INTEGERS).unwrap().as_bytes(), [0x80]);
}

#[test]
fn a_reference_points_at_the_magnitude_in_the_input() {
    fn borrows<R: Rules>(bytes: &[u8]) -> bool {
        let number = Unsigned::<&[u8]>::decode::<R>(bytes).unwrap();
        std::ptr::eq(number.as_bytes(), &bytes[bytes.len() - 2..])
    }
    assert!(borrows::<Der>(&[2, 3, 0, 0x80, 1]) && borrows::<Der>(&[2, 2, 0x7f, 1]));
    assert!(borrows::<Oer>(&[2, 0x80, 1]) && borrows::<Aper>(&[2, 0x80, 1]));
    assert_eq!(kind(Unsigned::<&[u8]>::decode::<Uper>(&[2, 0x80, 1])), ErrorKind::CannotBorrow);
}

#[test]
fn it_takes_a_range_and_a_default_and_is_exported() {
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    struct Key {
        #[asn1(implicit = 0, range = 3..=70000, default = 65537)]
        exponent: Unsigned<[u8; 4]>,
        modulus: Unsigned,
    }
    let key = |exponent: u32| Key {
        exponent: Unsigned::from_bytes(exponent.to_be_bytes()),
        modulus: 9u8.into(),
    };
    is(key(65537), "3003 020109");
    assert_eq!(kind(key(2).encode::<Der>()), ErrorKind::Constraint);
    let module = Export::new("M").with::<Key>().to_schema().unwrap();
    let ty = module.get("Key").unwrap();
    assert_eq!(
        ty.encode::<Uper>(&ty.decode::<Uper>(&key(3).encode::<Uper>().unwrap()).unwrap()),
        key(3).encode::<Uper>()
    );
}

#[test]
fn leading_zeros_do_not_count_in_comparisons_text_or_serde() {
    let (padded, short) = (Unsigned::from_bytes([0, 0, 0xff]), Unsigned::from(255u8));
    let greater = Unsigned::from(256u16);
    assert!(padded == short && padded == 255u16 && padded < greater);
    assert_eq!(serde_json::to_string(&padded).unwrap(), r#""255""#);
    let back: Unsigned<[u8; 2]> = serde_json::from_str(r#""255""#).unwrap();
    assert_eq!(back.into_storage(), [0, 0xff]);
    assert!(serde_json::from_str::<Unsigned>(r#""-1""#).is_err());
    assert_eq!(postcard::to_allocvec(&padded).unwrap(), [1, 0xff]);
    assert_eq!(postcard::from_bytes::<Unsigned<&[u8]>>(&[1, 0xff]).unwrap(), short);
    let large = Unsigned::from_bytes(unhex("01 00*16"));
    assert_eq!(large.to_string(), "340282366920938463463374607431768211456");
}

#[test]
fn hexadecimal_takes_the_flags_of_a_primitive() {
    macro_rules! formats {
        ($value:expr) => {{
            let v = $value;
            format!("{v:x} {v:X} {v:#x} {v:+x} {v:7x} {v:*<7x} {v:^8X} {v:#09x} {v:01x}")
        }};
    }
    for number in [0, 9, 0x10, 0x80, 0xabc, u128::MAX] {
        assert_eq!(formats!(Integer::from(number)), formats!(number));
        assert_eq!(formats!(Unsigned::from(number)), formats!(number));
    }
    assert_eq!(format!("{0:x} {0:#06X}", Integer::from(-255)), "-ff -0x0FF");
    assert_eq!(format!("{:x}", Integer::from_unsigned_bytes(&[0xab; 20])), "ab".repeat(20));
}
