//! Strings and lists: sizes, alphabets and fragments.

use asn1_core::{Asn1Decode, Asn1Encode, BitString, ErrorKind};
use asn1_core_suite::{Message, Rule, cases, unhex};

use crate::compare::{EVERY_PHASE, TWO_PHASES, decode, holds, is_refused, kind, places};
use crate::model::{Alphabet, Range, Value, flags, noise, range};

const SHORT: &[usize] = &[0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 65, 127, 128, 129, 256, 1025];
const AROUND_16K: &[usize] = &[16383, 16384, 16385];
const AROUND_64K: &[usize] = &[32768, 49152 + 127, 65535, 65536, 65537, 81920, 131_072 + 128];

/// Tries the value that `make` gives for each short size, and for each of `long`.
fn check<T: Message>(size: &Range, long: &[&[usize]], make: impl Fn(usize, Range) -> (T, Value)) {
    for &len in SHORT.iter().chain(long.concat().iter()) {
        let (value, model) = make(len, size.clone());
        if size.permits(len) {
            holds(value, &model, if len < 200 { EVERY_PHASE } else { TWO_PHASES });
        } else {
            is_refused(Some(value), &model, &places(TWO_PHASES));
        }
    }
}

fn octets(len: usize, size: Range) -> (Vec<u8>, Value) {
    (noise(len), Value::Octets(noise(len), size))
}

fn bits(len: usize, size: Range) -> (BitString, Value) {
    (flags(len).into_iter().collect(), Value::Bits(flags(len), size))
}

fn booleans(len: usize, size: Range) -> (Vec<bool>, Value) {
    (flags(len), Value::flags(&flags(len), size))
}

fn nulls(len: usize, size: Range) -> (Vec<()>, Value) {
    (vec![(); len], Value::List(vec![Value::NULL; len], size))
}

/// Elements that are padded in APER, and of which each moves the next by some bits.
fn pairs(len: usize, size: Range) -> (Vec<(u8, bool)>, Value) {
    let pairs: Vec<_> = noise(len).into_iter().zip(flags(len)).collect();
    let model = |&(n, flag): &(u8, bool)| Value::Fields(vec![Value::byte(n), Value::Boolean(flag)]);
    let models = pairs.iter().map(model).collect();
    (pairs, Value::List(models, size))
}

/// Text of the first and last characters of each part of `alphabet`.
fn text(alphabet: Alphabet) -> impl Fn(usize, Range) -> (String, Value) {
    let ends = alphabet.0.iter().flat_map(|part| [*part.start(), *part.end()]);
    let ends: Vec<char> = ends.map(|code| char::from_u32(code).unwrap_or(char::MAX)).collect();
    move |len, size| {
        let text: String = noise(len).iter().map(|n| ends[usize::from(*n) % ends.len()]).collect();
        (text.clone(), Value::Text(text, alphabet, size))
    }
}

macro_rules! sized {
    ($($test:ident: $type:ty, ($($size:tt)*) $(, $attribute:meta)* => $make:expr, $long:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
            struct Sample(#[asn1(size($($size)*) $(, $attribute)*)] $type);

            check(&range!(u32, $($size)*), &$long, |len, size| {
                let (value, model) = $make(len, size);
                (Sample(value), model)
            });
        }
    )*};
}

mod each_size_has_the_bytes_of_the_standard_or_is_refused {
    use super::*;

    sized! {
        any_octets: Vec<u8>, (0..) => octets, [AROUND_16K, AROUND_64K];
        two_octets: Vec<u8>, (2..=2) => octets, [];
        octets_below_64k: Vec<u8>, (1..=65535) => octets, [AROUND_16K, &[65535, 65536]];
        octets_up_to_64k: Vec<u8>, (2..=65536) => octets, [&[65536, 65537]];
        octets_with_a_marker: Vec<u8>, (3..=3, extensible) => octets, [AROUND_16K];
        octets_of_a_large_root: Vec<u8>, (2..=65536, extensible) => octets, [&[65536, 65537]];

        any_bits: BitString, (0..) => bits, [AROUND_16K, AROUND_64K];
        sixteen_bits: BitString, (16..=16) => bits, [];
        a_few_bits: BitString, (1..=17) => bits, [];
        bits_with_a_marker: BitString, (17..=17, extensible) => bits, [AROUND_16K];

        any_booleans: Vec<bool>, (0..) => booleans, [AROUND_16K, &[65536, 81920 + 1]];
        a_few_booleans: Vec<bool>, (2..=6) => booleans, [];
        booleans_with_a_marker: Vec<bool>, (1..=256, extensible) => booleans, [&[16384]];
        any_nulls: Vec<()>, (0..) => nulls, [&[16384, 65536 + 16384 + 200]];
        any_pairs: Vec<(u8, bool)>, (0..) => pairs, [&[16384, 16385]];

        any_ia5: String, (0..), string = ia5 => text(Alphabet::IA5), [AROUND_16K, &[65536 + 9]];
        two_visible: String, (2..=2), string = visible => text(Alphabet::VISIBLE), [];
        printable_with_a_marker: String, (1..=8, extensible), string = printable
            => text(Alphabet::PRINTABLE), [];
        any_numeric: String, (0..), string = numeric => text(Alphabet::NUMERIC), [&[16385]];
        a_few_numeric: String, (1..=3), string = numeric => text(Alphabet::NUMERIC), [];
        any_bmp: String, (0..), string = bmp => text(Alphabet::BMP), [&[16385]];
        a_few_universal: String, (0..=4), string = universal
            => text(Alphabet::UNIVERSAL), [];

        one_character: String, (0..), string = ia5, alphabet = ['k']
            => text(Alphabet(&[107..=107], 1)), [&[16385]];
        characters_that_fit_as_they_are: String, (0..=9), string = ia5, alphabet = ['\x01'..='\x0f']
            => text(Alphabet(&[1..=15], 1)), [];
        an_alphabet_outside_the_root_size: String, (1..=4, extensible), string = visible,
            alphabet = ['x'..='z', '#', '0'..='1'] => text(Alphabet(&[35..=35, 48..=49, 120..=122], 1)), [];
        sixty_four_characters: String, (0..), string = ia5, alphabet = ['@'..='\x7f']
            => text(Alphabet(&[64..=127], 1)), [];
        sixty_five_characters: String, (0..), string = ia5, alphabet = ['?'..='\x7f']
            => text(Alphabet(&[63..=127], 1)), [];
        an_alphabet_across_gaps_of_the_type: String, (0..), string = printable,
            alphabet = ['9'..='B'] => text(Alphabet(&[57..=58, 61..=61, 63..=63, 65..=66], 1)), [];
        an_alphabet_with_a_marker: String, (0..=5), string = ia5, alphabet(['a'..='b'], extensible)
            => text(Alphabet::IA5), [];
        a_wide_alphabet: String, (0..), string = bmp, alphabet = ['a'..='z', 'Ѐ'..='ӿ']
            => text(Alphabet(&[97..=122, 0x400..=0x4ff], 2)), [];
        a_few_universal_characters: String, (3..=3), string = universal, alphabet = ['a', '𝄞'..='𝄠']
            => text(Alphabet(&[97..=97, 0x1d11e..=0x1d120], 4)), [];
    }
}

#[test]
fn a_union_of_sizes_has_the_codes_of_its_hull_and_none_for_its_gaps() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Gaps(#[asn1(size = [2, 5..=6])] Vec<u8>);

    for len in 0..10 {
        let (value, model) = octets(len, range!(u8, 2..=6));
        match len {
            2 | 5 | 6 => holds(Gaps(value), &model, TWO_PHASES),
            _ => is_refused(Some(Gaps(value)), &model, &places(TWO_PHASES)),
        }
    }
}

#[test]
fn a_string_without_a_known_multiplier_hides_its_constraints_and_still_keeps_them() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Hidden(#[asn1(size = 2, alphabet = ['a', 'é'])] String);

    holds(Hidden("aé".into()), &Value::octets("aé".as_bytes()), TWO_PHASES);
    for text in ["é", "aaa", "ab"] {
        is_refused(Some(Hidden(text.into())), &Value::octets(text.as_bytes()), &places(TWO_PHASES));
    }
}

#[test]
fn a_code_that_stands_for_no_character_is_refused() {
    let refused = Some(ErrorKind::Constraint);
    for rule in [Rule::Aper, Rule::Uper] {
        assert_eq!(kind(decode::<cases::Digits>(rule, &unhex("02 1b"))), refused);
        assert_eq!(kind(decode::<cases::Digits>(rule, &unhex("8200 11*255 1f"))), refused);
        assert_eq!(kind(decode::<cases::AlphaFive>(rule, &unhex("01 e0"))), refused);
        assert_eq!(kind(decode::<cases::Visible>(rule, &unhex("01 00"))), refused);
        assert!(decode::<cases::Bmp>(rule, &unhex("01 d800")).is_err());
        assert!(decode::<cases::Universal>(rule, &unhex("01 00110000")).is_err());
    }
}

#[test]
fn fragments_may_be_smaller_than_they_could_be_but_only_of_1_to_4_times_16k() {
    for rule in [Rule::Aper, Rule::Uper] {
        let small = unhex("c1 aa*16384 c1 bb*16384 01 cc");
        assert!(decode(rule, &small) == Ok(unhex("aa*16384 bb*16384 cc")));
        for wrong in ["c0 00", "c5 aa*81920 00", "c1 aa*16384 ff"] {
            assert_eq!(kind(decode::<Vec<u8>>(rule, &unhex(wrong))), Some(ErrorKind::Malformed));
        }
        let unfinished = unhex("c1 aa*16384");
        assert_eq!(kind(decode::<Vec<u8>>(rule, &unfinished)), Some(ErrorKind::Truncated));
    }
}
