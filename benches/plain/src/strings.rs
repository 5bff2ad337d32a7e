//! Strings of a million octets.

use crate::framing::{der_contents, determinant, fragments, read_fragments, three_octets};
use crate::{Plain, seeded};

const LEN: usize = 1_000_000;

/// A BOOLEAN that is TRUE, and an OCTET STRING, in UPER.
pub struct ShiftedOctets;

impl Plain for ShiftedOctets {
    type Value = Vec<u8>;

    fn value() -> Vec<u8> {
        seeded(LEN, |rng| rng.u8(..)).collect()
    }

    fn encode(octets: &Vec<u8>, out: &mut Vec<u8>) {
        let mut carry = 1;
        fragments(octets, |code, octets| {
            for octets in [code, octets] {
                let [first, later @ ..] = octets else { continue };
                out.push(carry << 7 | first >> 1);
                out.extend(octets.iter().zip(later).map(|(a, b)| a << 7 | b >> 1));
                carry = octets[later.len()];
            }
        });
        out.push(carry << 7);
    }

    fn decode(octets: &mut Vec<u8>, mut bytes: &[u8]) -> Option<()> {
        octets.clear();
        loop {
            let next = || Some(bytes.split_off_first()? << 1 | bytes.first()? >> 7);
            let (count, more) = determinant(next)?;
            octets.extend(bytes.iter().zip(bytes.get(1..=count)?).map(|(a, b)| a << 1 | b >> 7));
            bytes = &bytes[count..];
            if !more {
                return Some(());
            }
        }
    }
}

/// An IA5String or a PrintableString in UPER, eight characters to seven octets.
pub struct Septets<const PRINTABLE: bool>;

impl<const PRINTABLE: bool> Plain for Septets<PRINTABLE> {
    type Value = Vec<u8>;

    fn value() -> Vec<u8> {
        seeded(LEN, |rng| if PRINTABLE { rng.alphanumeric() as u8 } else { rng.u8(..128) })
            .collect()
    }

    fn encode(text: &Vec<u8>, out: &mut Vec<u8>) {
        fragments(text, |code, text| {
            out.extend_from_slice(code);
            for eight in text.as_chunks::<8>().0 {
                let word = eight.iter().fold(0, |word, code| word << 7 | u64::from(*code));
                out.extend_from_slice(&word.to_be_bytes()[1..]);
            }
        });
    }

    fn decode(text: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
        text.clear();
        read_fragments(bytes, 7, |_, octets| {
            text.extend(octets.as_chunks::<7>().0.iter().flat_map(|seven| {
                let word = seven.iter().fold(0, |word, octet| word << 8 | u64::from(*octet));
                [49, 42, 35, 28, 21, 14, 7, 0].map(|shift| (word >> shift) as u8 & 0x7f)
            }));
            Some(())
        })
    }
}

/// Characters of two and three octets, and spaces.
fn foreign_text() -> String {
    let kinds = ['а'..='я', 'α'..='ω', '一'..='龥', ' '..=' '];
    seeded(LEN / 2, |rng| {
        let kind = rng.usize(..kinds.len());
        rng.char(kinds[kind].clone())
    })
    .collect()
}

/// Checked by simdutf8, and copied.
pub struct DerUtf8;

impl Plain for DerUtf8 {
    type Value = String;

    fn value() -> String {
        foreign_text()
    }

    fn encode(text: &String, out: &mut Vec<u8>) {
        out.push(0x0c);
        out.extend(three_octets(0x83, text.len()));
        out.extend_from_slice(text.as_bytes());
    }

    fn decode(text: &mut String, bytes: &[u8]) -> Option<()> {
        text.clear();
        text.push_str(simdutf8::basic::from_utf8(der_contents(0x0c, bytes)?).ok()?);
        Some(())
    }
}

/// Copied out of its fragments, and checked by simdutf8.
pub struct UperUtf8;

impl Plain for UperUtf8 {
    type Value = Vec<u8>;

    fn value() -> Vec<u8> {
        foreign_text().into()
    }

    fn encode(text: &Vec<u8>, out: &mut Vec<u8>) {
        fragments(text, |code, octets| {
            out.extend_from_slice(code);
            out.extend_from_slice(octets);
        });
    }

    fn decode(text: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
        text.clear();
        read_fragments(bytes, 8, |_, octets| {
            text.extend_from_slice(octets);
            Some(())
        })?;
        simdutf8::basic::from_utf8(text).ok().map(|_| ())
    }
}
