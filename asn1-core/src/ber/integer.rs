//! INTEGER and ENUMERATED (X.690 8.3 and 8.4).
//!
//! The width of an integer is as good as random, so the quick paths never branch on it.

use core::num::NonZeroUsize;

use super::element;
use crate::codec::{Backend, Context, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Tag, Wide};
use crate::types::integer::trim;

/// Has its highest bit where the shortest form of `value` has its sign.
#[inline(always)]
const fn extent(value: i64) -> u64 {
    (value ^ (value << 1)) as u64
}

/// For each count of octets, the least [`extent`] that needs them all.
const LEAST: [u64; 9] = [0, 0, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56];

/// The contents octets of `value`.
#[inline(always)]
pub(super) const fn octets_for(value: i64) -> usize {
    // One load, where the division would take four instructions on a path that has sixteen.
    const OCTETS: &[u8; 64] = &{
        let (mut octets, mut bit) = ([0; 64], 0);
        while bit < 64 {
            octets[bit as usize] = bit / 8 + 1;
            bit += 1;
        }
        octets
    };
    OCTETS[(extent(value) | 1).ilog2() as usize] as usize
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

/// The integer at `at` and its end, if it has the identifier `first`, is in its shortest form of
/// at most `W` octets, and does not end in the first `W` octets of the input.
#[inline(always)]
pub(super) fn quick<const W: usize>(bytes: &[u8], at: usize, first: u8) -> Option<(i64, usize)> {
    let header: &[u8; 2] = bytes.get(at..at.wrapping_add(2))?.try_into().ok()?;
    // One comparison checks both the identifier and the length.
    let extra =
        u16::from_le_bytes(*header).wrapping_sub(u16::from_le_bytes([first, 1])).rotate_right(8);
    if usize::from(extra) >= W {
        return None;
    }
    let len = if W == 1 { 1 } else { usize::from(header[1]) };
    let stop = at + 2 + len;
    // The word that ends where the value does needs no case for the end of the input.
    let front = bytes.get(..stop)?;
    let (shift, least) = ((8 * len as u32).wrapping_neg(), LEAST[usize::from(extra) + 1]);
    match W {
        1 => Some(((*front.last()? as i8).into(), stop)),
        4 => {
            let value =
                i32::from_be_bytes(*front.last_chunk()?).wrapping_shl(shift).wrapping_shr(shift);
            (extent(value.into()) as u32 >= least as u32).then_some((value.into(), stop))
        }
        _ => {
            let value =
                i64::from_be_bytes(*front.last_chunk()?).wrapping_shl(shift).wrapping_shr(shift);
            (extent(value) >= least).then_some((value, stop))
        }
    }
}

/// The integer at `at`: its contents, their end, and whether they lack the leading zero of an
/// unsigned value. Only in a lenient call can they be padded.
#[inline(always)]
fn padded<'a, R: Backend>(
    cx: &Context<'_>,
    bytes: &'a [u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(&'a [u8], usize, bool)> {
    let (start, stop) = match bytes.get(at..) {
        Some(&[id, len @ 0..0x80, ref rest @ ..])
            if id == tag.octet() && tag.is_short() && usize::from(len) <= rest.len() =>
        {
            (at + 2, at + 2 + usize::from(len))
        }
        _ => element::primitive_span::<R>(cx, bytes, at, tag)?,
    };
    let Some(contents @ [first, rest @ ..]) = bytes.get(start..stop) else {
        return Err(cx.fail(ErrorKind::Malformed, "an integer has no contents", at));
    };
    // X.690 8.3.2: the first nine bits are not all alike.
    if rest.first().is_some_and(|second| *first as i8 == *second as i8 >> 7) {
        cx.tolerate(ErrorKind::Malformed, "an integer has a needless leading octet", at)?;
    }
    let never_negative = !c.signed || (!c.extensible && !c.bounds.lo.is_negative());
    Ok((contents, stop, cx.lenient && never_negative && *first >= 0x80))
}

/// The integer at `at`: where its shortest form starts and stops, and whether that lacks the
/// leading zero of an unsigned value.
#[inline]
pub(super) fn contents<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(usize, usize, bool)> {
    let (contents, stop, unsigned) = padded::<R>(cx, bytes, at, tag, c)?;
    let shortest = if cx.lenient && !unsigned { trim(contents) } else { contents };
    Ok((stop - shortest.len(), stop, unsigned))
}

/// The integer at `at`, and its end.
#[inline]
pub(super) fn wide<R: Backend>(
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
pub(super) fn word<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<(u64, NonZeroUsize)> {
    let (contents, stop, unsigned) = padded::<R>(cx, bytes, at, tag, c)?;
    Ok((cx.word_of(c, contents, !unsigned, at)?, element::past_header(stop)))
}
