//! Anchors the plain encoders in bytes that pycrate 0.8.1 wrote. In PER, Erlang/OTP 25 wrote the
//! same. The library is held to both.

use asn1_core::{Asn1Decode, Asn1Encode, BitString};
use asn1_core_suite::{Message, Rule, hex, unhex};

use crate::compare::{decode, plain, writes};
use crate::model::{Alphabet, Range, Value, range};

#[track_caller]
fn agree<T: Message>(value: T, model: Value, [aper, uper, oer]: [&str; 3]) {
    for (rule, bytes) in [(Rule::Aper, aper), (Rule::Uper, uper), (Rule::Coer, oer)] {
        let bytes = unhex(bytes);
        assert_eq!(hex(&plain(rule, &model).unwrap()), hex(&bytes), "{rule:?}");
        writes(rule, &value, &bytes);
        assert_eq!(decode(rule, &bytes).as_ref(), Ok(&value), "{rule:?}");
    }
}

#[test]
fn wide_integers_have_the_bytes_of_other_implementations() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Numbers(
        bool,
        u128,
        #[asn1(range = -1..=u64::MAX)] i128,
        #[asn1(range = -300..)] i128,
        #[asn1(range(3..=1u128 << 90, extensible))] u128,
        #[asn1(range(-2..=300, extensible))] i32,
        #[asn1(range = 5..=10_000_000)] u32,
    );

    let value = Numbers(true, (1 << 100) + 5, u64::MAX.into(), 1 << 70, 1 << 89, -40_000, 70_000);
    let model = Value::Fields(vec![
        Value::Boolean(value.0),
        Value::Integer(value.1.into(), range!(u128, 0..=u128::MAX)),
        Value::Integer(value.2.into(), range!(i128, -1..=u64::MAX.into())),
        Value::Integer(value.3.into(), range!(i128, -300..)),
        Value::Integer(value.4.into(), range!(u128, 3..=1 << 90, extensible)),
        Value::Integer(value.5.into(), range!(i32, -2..=300, extensible)),
        Value::Integer(value.6.into(), range!(u32, 5..=10_000_000)),
    ]);
    let bytes = [
        "e010000000000000000000000005 80010000000000000000 0940000000000000012c \
         5801fffffffffffffffffffffd 8003ff63c0 8001116b",
        "80000008000000000000000000000002c0000000000000000250000000000000004b0f\
         ffffffffffffffffffffec0ffd8f000445ac",
        "ff 0d10000000000000000000000005 0900ffffffffffffffff 09400000000000000000 \
         0c020000000000000000000000 03ff63c0 00011170",
    ];
    agree(value, model, bytes);
}

#[test]
fn strings_have_the_bytes_of_other_implementations() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Texts(
        bool,
        #[asn1(string = visible, alphabet = ['#', '0'..='1', 'x'..='z'], size = 1..=8)] String,
        #[asn1(string = ia5, alphabet = ['@'..='_'])] String,
        #[asn1(string = numeric, size = 2..=6)] String,
        #[asn1(string = bmp, size = 2)] String,
        #[asn1(size = 1..=17)] BitString,
        #[asn1(size(1..=2, extensible))] Vec<bool>,
    );

    let ([few, half, digits, wide], flags) = (["#1xz0", "ASN_", "20 6", "aΩ"], [true, false, true]);
    let model = Value::Fields(vec![
        Value::Boolean(true),
        Value::Text(few.into(), Alphabet(&[35..=35, 48..=49, 120..=122], 1), range!(u8, 1..=8)),
        Value::Text(half.into(), Alphabet(&[64..=95], 1), Range::any_size()),
        Value::Text(digits.into(), Alphabet::NUMERIC, range!(u8, 2..=6)),
        Value::Text(wide.into(), Alphabet::BMP, range!(u8, 2..=2)),
        Value::Bits(flags.into(), range!(u8, 1..=17)),
        Value::flags(&flags, range!(u8, 1..=2, extensible)),
    ]);
    let bits = flags.into_iter().collect();
    let value =
        Texts(true, few.into(), half.into(), digits.into(), wide.into(), bits, flags.into());
    let bytes = [
        "c00235100441534e5f403107006103a910b003a0",
        "c09d20819bbe8c41c01840ea456074",
        "ff 052331787a30 0441534e5f 0432302036 006103a9 0205a0 0103ff00ff",
    ];
    agree(value, model, bytes);
}

#[test]
fn nested_additions_have_the_bytes_of_other_implementations() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    struct Nested(Option<bool>, #[asn1(extension)] Option<Inner>);

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    enum Inner {
        Flag(bool),
        #[asn1(extension)]
        Octets(Vec<u8>),
    }

    let inner = Value::Chosen(1, Value::octets(&[0xab; 126]).into());
    let model = Value::Extensible(vec![Some(Value::Boolean(true))], vec![Some(inner)]);
    let bytes =
        ["e0208081807f7e ab*126", "e03010300fefd5 75*125 60", "c0ff0207808181817f7e ab*126"];
    agree(Nested(Some(true), Some(Inner::Octets(vec![0xab; 126]))), model, bytes);
}
