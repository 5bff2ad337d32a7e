//! INTEGER and ENUMERATED (X.690 8.3 and 8.4).
//!
//! The width of an integer is as good as random, so the quick paths never branch on it.

use core::num::NonZeroUsize;

use super::element;
use crate::allow::Allow;
use crate::codec::{Backend, Context, Step, TERSE, seldom};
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
    // The baseline of x86-64 counts leading zeros by `bsr`, which AMD before Zen 4 runs as microcode.
    const FROM_THE_END: bool = cfg!(all(target_arch = "x86_64", not(target_feature = "lzcnt")));
    // One load, where the division would take four instructions on a path that has sixteen.
    const OCTETS: &[u8; 64] = &{
        let (mut octets, mut bit) = ([0; 64], 0);
        while bit < 64 {
            octets[bit as usize] = if FROM_THE_END { 8 - bit / 8 } else { bit / 8 + 1 };
            bit += 1;
        }
        octets
    };
    let extent = extent(value) | 1;
    let bit = if FROM_THE_END { extent.swap_bytes().trailing_zeros() } else { extent.ilog2() };
    OCTETS[bit as usize] as usize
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
    'quick: {
        let Some(&[id, count]) = bytes.get(at..at.wrapping_add(2)) else { break 'quick };
        // One comparison checks both the identifier and the length.
        let extra = u16::from_le_bytes([id, count])
            .wrapping_sub(u16::from_le_bytes([first, 1]))
            .rotate_right(8);
        if usize::from(extra) >= W {
            break 'quick;
        }
        let len = if W == 1 { 1 } else { usize::from(count) };
        let stop = at + 2 + len;
        // The word that ends where the value does needs no case for the end of the input.
        let Some(front) = bytes.get(..stop) else { break 'quick };
        let (shift, least) = ((8 * len as u32).wrapping_neg(), LEAST[usize::from(extra) + 1]);
        match (W, front) {
            (1, [.., last]) => return Some(((*last as i8).into(), stop)),
            (4, _) => {
                if let Some(word) = front.last_chunk() {
                    let value = i32::from_be_bytes(*word).wrapping_shl(shift).wrapping_shr(shift);
                    if extent(value.into()) as u32 >= least as u32 {
                        return Some((value.into(), stop));
                    }
                }
            }
            _ => {
                if let Some(word) = front.last_chunk() {
                    let value = i64::from_be_bytes(*word).wrapping_shl(shift).wrapping_shr(shift);
                    if extent(value) >= least {
                        return Some((value, stop));
                    }
                }
            }
        }
    }
    seldom();
    None
}

/// The integer at `at`: its contents, their end, and whether they lack the leading zero of an
/// unsigned value. They are padded only if that is admitted. `is_valid` says whether the type has
/// the value of unsigned contents.
#[inline(always)]
fn padded<'a, R: Backend>(
    cx: &Context<'_>,
    bytes: &'a [u8],
    at: usize,
    tag: Tag,
    c: &Constraints<'_>,
    is_valid: impl FnOnce(&[u8]) -> bool,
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
    let is_padded = rest.first().is_some_and(|second| *first as i8 == *second as i8 >> 7);
    if *first >= 0x80 && (!c.signed || (!c.extensible && !c.bounds.lo.is_negative())) {
        if cx.allows(Allow::UNSIGNED_INTEGERS) {
            return Ok((contents, stop, true));
        } else if !(TERSE || (c.signed && cx.allows(Allow::CONSTRAINTS))) && is_valid(contents) {
            // The kind is the one that the checks of a signed value would come to.
            let kind = match c.stated && !c.extensible && c.bounds.lo.is_finite() {
                _ if is_padded && !cx.allows(Allow::PADDED_NUMBERS) => ErrorKind::Malformed,
                true => ErrorKind::Constraint,
                false => ErrorKind::Overflow,
            };
            let text = "the integer is negative, or lacks its leading zero";
            return Err(cx.refuse(Allow::UNSIGNED_INTEGERS, kind, text, at));
        }
    }
    if is_padded {
        let text = "an integer has a needless leading octet";
        cx.tolerate(Allow::PADDED_NUMBERS, ErrorKind::Malformed, text, at)?;
    }
    Ok((contents, stop, false))
}

/// Whether unsigned `octets` are a value of the type.
#[cold]
#[inline(never)]
fn is_value(c: &Constraints<'_>, octets: &[u8]) -> bool {
    let value = Wide::from_octets(octets, false);
    c.holds(value) && c.permits(value)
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
    let (contents, stop, unsigned) =
        padded::<R>(cx, bytes, at, tag, c, |octets| is_value(c, octets))?;
    let shortest =
        if cx.allows(Allow::PADDED_NUMBERS) && !unsigned { trim(contents) } else { contents };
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
    let is_valid = |octets: &[u8]| {
        let word = octets
            .iter()
            .try_fold(0u64, |word, octet| Some(word.checked_mul(256)? | u64::from(*octet)));
        word.is_some_and(|word| word.wrapping_sub(c.min) <= c.span)
    };
    let (contents, stop, unsigned) = padded::<R>(cx, bytes, at, tag, c, is_valid)?;
    Ok((cx.word_of(c, contents, !unsigned, at)?, element::past_header(stop)))
}
