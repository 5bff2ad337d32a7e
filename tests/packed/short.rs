//! Strings of every length up to a little past those that have paths of their own.

use asn1_core::{Asn1Decode, Asn1Encode, Der, ErrorKind, Uper};
use asn1_core_suite::tlv::tlv;

use crate::compare::{EVERY_PHASE, holds, kind, plain};
use crate::model::{Alphabet, Range, Value, noise, range};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Octets(#[asn1(size = 0..=80)] Vec<u8>);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Ascii(#[asn1(string = ia5, size = 0..=80)] String);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct AnyAscii(#[asn1(string = ia5)] String);

fn ascii(len: usize) -> String {
    noise(len).iter().map(|octet| char::from(octet & 0x7f)).collect()
}

#[test]
fn every_length_at_every_phase() {
    for len in 0..=80 {
        let (octets, text) = (noise(len), ascii(len));
        let model = |size| Value::Text(text.clone(), Alphabet::IA5, size);
        holds(octets.clone(), &Value::octets(&octets), EVERY_PHASE);
        holds(Octets(octets.clone()), &Value::Octets(octets, range!(u8, 0..=80)), EVERY_PHASE);
        holds(text.clone(), &Value::octets(text.as_bytes()), EVERY_PHASE);
        holds(Ascii(text.clone()), &model(range!(u8, 0..=80)), EVERY_PHASE);
        holds(AnyAscii(text.clone()), &model(Range::any_size()), EVERY_PHASE);
    }
}

#[test]
fn a_string_may_end_with_the_input_but_not_after_it() {
    let uper = |model: Value| plain(asn1_core_suite::Rule::Uper, &model).unwrap();
    for len in 1..=80 {
        let bytes = uper(Value::octets(&noise(len)));
        assert_eq!(Vec::<u8>::decode::<Uper>(&bytes), Ok(noise(len)));
        assert_eq!(kind(Vec::<u8>::decode::<Uper>(&bytes[..len])), Some(ErrorKind::Truncated));

        let bytes = uper(Value::Text(ascii(len), Alphabet::IA5, range!(u8, 0..=80)));
        assert_eq!(Ascii::decode::<Uper>(&bytes), Ok(Ascii(ascii(len))));
        let cut = Ascii::decode::<Uper>(&bytes[..bytes.len() - 1]);
        assert_eq!(kind(cut), Some(ErrorKind::Truncated));
    }
}

#[test]
fn a_foreign_character_is_found_at_every_place() {
    for (before, after) in (0..40).flat_map(|before| (0..40).map(move |after| (before, after))) {
        let text = format!("{}é{}", ascii(before), ascii(after));
        assert_eq!(String::decode::<Der>(&tlv(&[12], text.as_bytes())).as_ref(), Ok(&text));
        let read = AnyAscii::decode::<Der>(&tlv(&[22], text.as_bytes()));
        assert_eq!(kind(read), Some(ErrorKind::Constraint), "{text:?}");
        assert_eq!(kind(AnyAscii(text).encode::<Der>()), Some(ErrorKind::Constraint));

        for octet in [0x80, 0xc3] {
            let broken = [ascii(before).as_bytes(), &[octet], ascii(after).as_bytes()].concat();
            let read = String::decode::<Der>(&tlv(&[12], &broken));
            assert_eq!(kind(read), Some(ErrorKind::Malformed), "{broken:?}");
        }
    }
}
