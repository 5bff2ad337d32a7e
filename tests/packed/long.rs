//! Long strings, and REAL, whose inlined code has paths of its own.

use asn1_core::{Asn1Decode, Asn1Encode, Compact, Der, ErrorKind, Uper};
use asn1_core_suite::tlv::tlv;

use crate::compare::{EVERY_PHASE, TWO_PHASES, holds, kind};
use crate::model::{Alphabet, Range, Value, noise};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Ascii(#[asn1(string = ia5)] String);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Restricted {
    Numeric(#[asn1(string = numeric)] String),
    Printable(#[asn1(string = printable)] String),
    Visible(#[asn1(string = visible)] String),
}

#[test]
fn long_strings_at_every_phase() {
    for len in (120..140).chain([4095, 4096, 4105, 16_384, 16_384 + 200]) {
        let phases = if len < 200 { EVERY_PHASE } else { TWO_PHASES };
        let octets = noise(len);
        let ascii: String = octets.iter().map(|octet| char::from(octet & 0x7f)).collect();
        let wide = |octet: &u8| ['a', 'é', '€', '😀'][usize::from(octet % 4)];
        let text: String = octets[..len / 2].iter().map(wide).collect();
        holds(octets.clone(), &Value::octets(&octets), phases);
        holds(Ascii(ascii.clone()), &Value::Text(ascii, Alphabet::IA5, Range::any_size()), phases);
        holds(text.clone(), &Value::octets(text.as_bytes()), phases);
    }
}

#[test]
fn long_strings_of_random_lengths_have_the_plain_encoding_at_random_phases() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let most = if rng.u8(..8) == 0 { 9000 } else { 400 };
        let octets = Vec::from_iter((0..rng.usize(32..most)).map(|_| rng.u8(..)));
        let ascii: String = octets.iter().map(|octet| char::from(octet & 0x7f)).collect();
        let phase = [rng.usize(..64)];
        holds(octets.clone(), &Value::octets(&octets), &phase);
        holds(Ascii(ascii.clone()), &Value::Text(ascii, Alphabet::IA5, Range::any_size()), &phase);
    }
}

#[test]
fn a_long_string_has_the_characters_of_its_type_and_no_others() {
    type Variant = fn(String) -> Restricted;
    let types: [(Variant, _); 3] = [
        (Restricted::Numeric, Alphabet::NUMERIC),
        (Restricted::Printable, Alphabet::PRINTABLE),
        (Restricted::Visible, Alphabet::VISIBLE),
    ];
    for (make, Alphabet(ranges, _)) in types {
        for character in '\0'..='\u{fff}' {
            let before = character as usize % 100;
            let value =
                make(format!("{}{character}{}", "1".repeat(before), " ".repeat(99 - before)));
            let has = ranges.iter().any(|range| range.contains(&character.into()));
            assert_eq!(kind(value.encode::<Der>()), (!has).then_some(ErrorKind::Constraint));
        }
    }
}

#[test]
fn broken_utf8_is_found_at_every_place_of_a_long_text() {
    let text = "aé€😀".repeat(20);
    for (at, octet) in (0..text.len()).flat_map(|at| [(at, 0x80), (at, 0xed), (at, b'a')]) {
        let mut octets = text.clone().into_bytes();
        octets[at] = octet;
        let (der, uper) = (tlv(&[12], &octets), (true, &octets).encode::<Uper>().unwrap());
        let plain = String::decode::<Compact<Der>>(&der);
        assert_eq!(plain.as_deref().ok(), str::from_utf8(&octets).ok());
        assert_eq!(String::decode::<Der>(&der), plain);
        assert_eq!(<&str>::decode::<Der>(&der).ok(), plain.as_deref().ok());
        type Late = (bool, String);
        assert_eq!(Late::decode::<Uper>(&uper), Late::decode::<Compact<Uper>>(&uper));
    }
}

#[test]
fn a_real_has_its_contents_at_every_phase() {
    // X.690 8.5.7: the sign, an exponent of -3, and an odd mantissa of each length.
    for len in 1..=7 {
        let mantissa = &[0x11, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd][..len];
        let number = mantissa.iter().fold(0.0, |sum, octet| sum * 256.0 + f64::from(*octet));
        let contents = [&[0xc0, 0xfd], mantissa].concat();
        holds(-number / 8.0, &Value::octets(&contents), EVERY_PHASE);
        assert_eq!((-number / 8.0).encode::<Der>(), Ok(tlv(&[9], &contents)));
    }
}
