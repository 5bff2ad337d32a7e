//! What DER and CER demand of contents whose type only a universal tag tells (X.690 11).
//!
//! These look at the spelling alone. So they take values that no Rust type holds, and link none of
//! the parsers of those types.

use super::header::{self, Header};
use crate::allow::Allow;
use crate::codec::{Call, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::Tag;
use crate::types::integer::trim;

/// Checks the contents of all elements in `bytes` from `at` on, whose tags and lengths are good.
pub(crate) fn check_contents(call: &Call, rules: RuleId, bytes: &[u8], mut at: usize) -> Step {
    while let Ok(Header { tag, constructed, start, len, .. }) = header::parse(bytes, at) {
        let end = || header::skip(bytes, at).unwrap_or(start);
        let stop = || len.map_or_else(|| end() - 2, |len| start + len);
        let contents = || bytes.get(start..stop()).unwrap_or(&[]);
        let text = match (constructed, tag.class()) {
            (false, 0) => fault(tag.number(), contents()),
            (true, _) if tag == Tag::SET && !is_sorted(rules, contents()) => {
                Some("the elements of a SET or SET OF are not sorted")
            }
            _ => None,
        };
        match text.map(|text| (text, name_of(tag, contents()))) {
            Some((text, Some(name))) => call.tolerate(name, ErrorKind::NotCanonical, text, at)?,
            Some((text, None)) => return Err(call.fail(ErrorKind::NotCanonical, text, at)),
            None => {}
        }
        at = if constructed { start } else { stop() };
    }
    Ok(())
}

/// The name, if it has one, of what is wrong with an element with a universal `tag`.
fn name_of(tag: Tag, contents: &[u8]) -> Option<Allow> {
    match (tag.number(), contents) {
        (2 | 10, [_, ..]) | (6 | 13, [.., 0..0x80]) => Some(Allow::PADDED_NUMBERS),
        (6, []) | (3, [1..8]) => Some(Allow::EMPTY_VALUES),
        (17, _) => Some(Allow::UNSORTED_SETS),
        _ => None,
    }
}

/// What is wrong with the `contents` of a primitive element with the universal tag `number`.
pub(super) fn fault(number: u32, contents: &[u8]) -> Option<&'static str> {
    let (holds, text) = match number {
        1 => (matches!(contents, [0 | 0xff]), "a BOOLEAN is neither 00 nor ff"),
        2 | 10 => (is_shortest(contents), "an integer is not in its shortest form"),
        3 => (is_bit_string(contents), "the unused bits are miscounted, or not zero"),
        5 => (contents.is_empty(), "a NULL has contents"),
        6 | 13 => (is_oid(contents), "an identifier is empty, or has a padded or unfinished arc"),
        9 => (is_real(contents), "a REAL is not in its canonical form"),
        23 | 24 => (is_time(number == 24, contents), "a time is not in its canonical form"),
        _ => return None,
    };
    (!holds).then_some(text)
}

fn is_shortest(number: &[u8]) -> bool {
    !number.is_empty() && trim(number).len() == number.len()
}

/// X.690 8.6.2 and 11.2.1.
fn is_bit_string(contents: &[u8]) -> bool {
    match *contents {
        [0, ..] => true,
        [unused @ 1..8, .., last] => last & !(0xff << unused) == 0,
        _ => false,
    }
}

/// X.690 8.19.2.
fn is_oid(contents: &[u8]) -> bool {
    let mut starts_arc = true;
    let unpadded = contents.iter().all(|octet| {
        let is_first = core::mem::replace(&mut starts_arc, *octet < 0x80);
        !(is_first & (*octet == 0x80))
    });
    unpadded && starts_arc && !contents.is_empty()
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|octet| octet.is_ascii_digit()).count())
}

/// X.690 8.5 and 11.3.
fn is_real(contents: &[u8]) -> bool {
    let (exponent_len, binary) = match contents {
        [] | [0x40..=0x43] => return true,
        [3, b'-', text @ ..] | [3, text @ ..] => {
            return match split_digits(text) {
                ([b'0', ..] | [.., b'0'] | [], _) => false,
                (_, [b'.', b'E', b'-', power @ ..] | [b'.', b'E', power @ ..]) => {
                    text.ends_with(b".E+0") && power.len() == 2
                        || matches!(split_digits(power), ([b'1'..=b'9', ..], []))
                }
                _ => false,
            };
        }
        [0x83 | 0xc3, len @ 4..=0xff, rest @ ..] => (*len, rest),
        [first @ (0x80..=0x82 | 0xc0..=0xc2), rest @ ..] => ((first & 3) + 1, rest),
        _ => return false,
    };
    binary.split_at_checked(exponent_len.into()).is_some_and(|(exponent, mantissa)| {
        is_shortest(exponent)
            && mantissa.first() != Some(&0)
            && mantissa.last().is_some_and(|last| last & 1 == 1)
    })
}

/// X.690 11.7 and 11.8: with seconds, in UTC, midnight as hour 0, and no zero ending a fraction.
fn is_time(generalized: bool, text: &[u8]) -> bool {
    let (digits, rest) = split_digits(text);
    let ends_well = match rest {
        [b'.', fraction @ ..] if generalized => {
            matches!(split_digits(fraction), ([.., b'1'..=b'9'], b"Z"))
        }
        _ => rest == b"Z",
    };
    ends_well
        && digits.len() == if generalized { 14 } else { 12 }
        && !matches!(digits, [.., b'2', b'4', _, _, _, _])
}

/// Whether `elements` are in the order of a SET OF (X.690 11.6), or in that of a SET.
pub(super) fn is_sorted(rules: RuleId, mut elements: &[u8]) -> bool {
    let (mut as_set_of, mut as_set, mut previous) = (true, true, None);
    while let (Ok((tag, _)), Ok(len)) = (header::parse_tag(elements, 0), header::skip(elements, 0))
    {
        let element;
        (element, elements) = elements.split_at(len);
        if let Some((earlier_tag, earlier)) = previous.replace((tag, element)) {
            as_set_of &= earlier <= element;
            // X.690 9.3: in CER a CHOICE sorts by a tag that it need not send.
            as_set &= earlier_tag < tag || (rules == RuleId::Cer && earlier_tag != tag);
        }
    }
    as_set_of || as_set
}
