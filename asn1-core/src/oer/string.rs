//! OCTET STRING, BIT STRING and the character strings (X.696 13, 14 and 27).

use super::length::{self, Read, fail, offset};
use crate::allow::Allow;
use crate::codec::{Backend, Context, Output};
use crate::error::ErrorKind;
use crate::spec::{Bits, Charset, Constraints, Kind};

/// The octets of a string whose size is fixed, so that it is sent without a length.
#[inline(always)]
pub(super) const fn fixed_octets(c: &Constraints<'_>) -> Option<usize> {
    if !c.has_fixed_size() {
        return None;
    }
    let octets = match (c.kind, c.charset, c.charset.multiplier()) {
        (Kind::Bits, ..) => c.min.div_ceil(8),
        (_, Charset::Octets, _) => c.min,
        (_, _, Some(multiplier)) => c.min.saturating_mul(multiplier as u64),
        // X.696 8.2.2: the size of any other string type is not OER-visible.
        _ => return None,
    };
    Some(if octets > usize::MAX as u64 { usize::MAX } else { octets as usize })
}

/// The size with which named bits are sent, if the last one that is set ends at `len`.
#[inline]
pub(super) const fn named_size(c: &Constraints<'_>, len: usize) -> usize {
    if c.oer_differs {
        let least = c.detail().oer.least_size_from(&[], len);
        if let Some(size) = least { size } else { len }
    } else if c.extensible {
        len
    } else if c.detail.is_none() {
        if (len as u64) < c.min { c.min as usize } else { len }
    } else if let Some(size) = c.least_size_from(len) {
        size
    } else {
        len
    }
}

/// The octets after a length and a count of unused bits, with that count.
#[inline(never)]
pub(super) fn counted_bits<'de, R: Backend>(
    cx: &Context<'_>,
    rest: &'de [u8],
) -> Read<'de, (&'de [u8], u8)> {
    match length::any_contents::<R>(cx, rest)? {
        ([unused @ 0..8, octets @ ..], after) if *unused == 0 || !octets.is_empty() => {
            Ok(((octets, *unused), after))
        }
        ([1..8], after) => {
            let text = "an empty BIT STRING has unused bits";
            cx.tolerate(Allow::EMPTY_VALUES, ErrorKind::Malformed, text, offset(cx, rest))?;
            Ok(((after.get(..0).unwrap_or(after), 0), after))
        }
        _ => Err(fail(cx, ErrorKind::Malformed, "the count of unused bits is wrong", rest)),
    }
}

/// Whether any of the last `unused` bits of `octets` is set.
#[inline(always)]
pub(super) fn is_padding_set(octets: &[u8], unused: u8) -> bool {
    octets.last().is_some_and(|last| last & !(0xff << unused) != 0)
}

#[cold]
#[inline(never)]
pub(super) fn padding_set(cx: &Context<'_>, rest: &[u8]) -> crate::codec::Fail {
    fail(cx, ErrorKind::NotCanonical, "the unused bits are not zero", rest)
}

/// The octets of a BIT STRING, with the count of its unused bits.
#[inline]
pub(super) fn bits<'de, R: Backend>(
    cx: &Context<'_>,
    rest: &'de [u8],
    c: &Constraints<'_>,
) -> Read<'de, (&'de [u8], u8)> {
    let fixed = fixed_octets(c);
    let ((octets, unused), after) = match fixed {
        Some(len) => length::split(cx, rest, len)
            .map(|(octets, after)| ((octets, (c.min.wrapping_neg() % 8) as u8), after))?,
        None => counted_bits::<R>(cx, rest)?,
    };
    if R::ID.is_canonical() {
        if is_padding_set(octets, unused) {
            return Err(padding_set(cx, rest));
        }
        if c.named_bits && fixed.is_none() {
            let len = octets.len().saturating_mul(8) - usize::from(unused);
            if len != named_size(c, Bits::new(octets, len).trimmed().len) {
                let text = "named bits do not have the least size that holds them";
                cx.tolerate(
                    Allow::TRAILING_ZEROS,
                    ErrorKind::NotCanonical,
                    text,
                    offset(cx, rest),
                )?;
            }
        }
    }
    Ok(((octets, unused), after))
}

/// Writes a BIT STRING at `at`, with a length unless it is `fixed`, and gives its end.
#[inline(never)]
pub(super) fn put_bits(out: &mut Output<'_>, mut at: usize, fixed: bool, bits: Bits<'_>) -> usize {
    let len = bits.len.div_ceil(8);
    if !fixed {
        at = length::put(out, at, len + 1) + 1;
        out.put(at - 1, &[bits.unused()]);
    }
    if let Some(room) = out.room(at, at + len) {
        match bits.whole() {
            Some(octets) => room.copy_from_slice(octets),
            None => room.iter_mut().zip(bits.octets()).for_each(|(to, octet)| *to = octet),
        }
    }
    at + len
}

/// Writes each character in `width` octets at `at`, with a length unless the size is `fixed`.
/// Gives their end.
#[inline(never)]
pub(super) fn put_transcoded(
    out: &mut Output<'_>,
    mut at: usize,
    fixed: bool,
    width: usize,
    text: &str,
) -> usize {
    if !fixed {
        at = length::put(out, at, text.chars().count() * width);
    }
    for character in text.chars() {
        super::integer::put_low(out, at, width, character.into());
        at += width;
    }
    at
}
