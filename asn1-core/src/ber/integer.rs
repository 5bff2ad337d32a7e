//! INTEGER and ENUMERATED (X.690 8.3 and 8.4).
//!
//! The width of an integer is as good as random, so the quick paths never branch on it.

use super::element;
use crate::codec::{Codec, Context, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Tag, Wide};
use crate::types::integer::trim;

/// For each count of octets, the least magnitude that needs them all.
const LEAST: [u64; 8] = [0, 1 << 7, 1 << 15, 1 << 23, 1 << 31, 1 << 39, 1 << 47, 1 << 55];

/// The contents octets of `value`.
#[inline(always)]
pub(super) const fn octets_for(value: i64) -> usize {
    (((value ^ (value << 1)) as u64 | 1).ilog2() / 8 + 1) as usize
}

/// The most contents octets of a word in the root of `c`; 9 if it may not fit an `i64`.
#[inline(always)]
pub(super) const fn most_octets(c: &Constraints<'_>) -> usize {
    let max = c.min.wrapping_add(c.span) as i64;
    if !c.signed && max < 0 {
        return 9;
    }
    let (low, high) = (octets_for(c.min as i64), octets_for(max));
    if low > high { low } else { high }
}

/// The integer at `at` and its end, if it has the identifier `first` and is in its shortest form
/// of at most `W` octets.
#[inline(always)]
pub(super) fn quick<const W: usize>(bytes: &[u8], at: usize, first: u8) -> Option<(i64, usize)> {
    let &[id, len] = bytes.get(at..)?.first_chunk()?;
    let extra = usize::from(len).wrapping_sub(1);
    if id != first || extra >= W {
        return None;
    }
    let stop = at + 3 + extra;
    let front = bytes.get(..stop)?;
    // The word that ends where the value does is in the input, however short the value is.
    let mut word = [0; 8];
    if at + 3 >= W {
        word[8 - W..].copy_from_slice(front.last_chunk::<W>()?);
    } else {
        for back in 1..=W {
            word[8 - back] = *front.get(stop.saturating_sub(back))?;
        }
    }
    let shift = 56 - 8 * extra;
    let value = (i64::from_be_bytes(word) << shift) >> shift;
    ((value ^ (value >> 63)) as u64 >= LEAST[extra]).then_some((value, stop))
}

/// The integer at `at`: where its shortest form starts and stops, and whether that lacks the
/// leading zero of an unsigned value.
#[inline(never)]
pub(super) fn contents<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(usize, usize, bool)> {
    let (start, stop) = element::primitive::<R>(cx, bytes, at, tag)?;
    let contents = bytes.get(start..stop).unwrap_or(&[]);
    let Some(first) = contents.first() else {
        return Err(cx.fail(ErrorKind::Malformed, "an integer has no contents", at));
    };
    let never_negative = !c.signed || (!c.extensible && !c.bounds.lo.is_negative());
    if cx.lenient && never_negative && *first >= 0x80 {
        return Ok((start, stop, true));
    }
    let len = trim(contents).len();
    if len < contents.len() {
        cx.tolerate(ErrorKind::Malformed, "an integer has a needless leading octet", at)?;
    }
    Ok((stop - len, stop, false))
}

/// The integer at `at`, and its end.
#[inline]
pub(super) fn wide<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(Wide, usize)> {
    let (start, stop, unsigned) = contents::<R>(cx, bytes, at, tag, c)?;
    Ok((Wide::from_octets(bytes.get(start..stop).unwrap_or(&[]), !unsigned), stop))
}

/// The plain way to read a word: all that [`quick`] does not take comes here.
#[cold]
#[inline(never)]
pub(super) fn word<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(u64, usize)> {
    let (value, stop) = wide::<R>(cx, bytes, at, tag, c)?;
    cx.check_integer(c, value, at)?;
    Ok((value.low() as u64, stop))
}
