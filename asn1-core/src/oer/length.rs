//! Length determinants (X.696 8.6), and the quantity of a list (X.696 17.2).
//!
//! A decoder's position is the input that is left, up to the end of the innermost open type.

use crate::codec::{Backend, Context, Fail, Output, Step};
use crate::error::ErrorKind;

/// What was read, and the input after it.
pub(super) type Read<'de, T> = Step<(T, &'de [u8])>;

/// Where `rest`, which is a part of the input, starts in it.
#[inline(always)]
pub(super) fn offset(cx: &Context<'_>, rest: &[u8]) -> usize {
    rest.as_ptr().addr().wrapping_sub(cx.input.as_ptr().addr())
}

/// Records an error at the start of `rest`.
#[inline(always)]
pub(super) fn fail(cx: &Context<'_>, kind: ErrorKind, text: &'static str, rest: &[u8]) -> Fail {
    cx.fail(kind, text, offset(cx, rest))
}

/// The error for a value at the start of `rest` that needs more than `rest` has.
#[cold]
#[inline(never)]
pub(super) fn ended(cx: &Context<'_>, rest: &[u8]) -> Fail {
    if cx.enclosures.get() > 0 {
        fail(cx, ErrorKind::Malformed, "the value runs past the length that encloses it", rest)
    } else {
        fail(cx, ErrorKind::Truncated, "the input ends before the value does", rest)
    }
}

#[inline(always)]
pub(super) fn split<'de>(cx: &Context<'_>, rest: &'de [u8], len: usize) -> Read<'de, &'de [u8]> {
    rest.split_at_checked(len).ok_or_else(|| ended(cx, rest))
}

/// The number in `octets`, which belong to the length or quantity at the start of `rest`.
#[inline(never)]
fn count<R: Backend>(cx: &Context<'_>, octets: &[u8], rest: &[u8]) -> Step<usize> {
    match octets {
        [] => return Err(fail(cx, ErrorKind::Malformed, "a length has no octets", rest)),
        [0, _, ..] if R::ID.is_canonical() => {
            return Err(fail(cx, ErrorKind::NotCanonical, "a length has a leading zero", rest));
        }
        _ => {}
    }
    let more = |count: usize, octet: &u8| Some(count.checked_mul(256)? | usize::from(*octet));
    let count = octets.iter().try_fold(0, more);
    count.ok_or_else(|| {
        fail(cx, ErrorKind::Overflow, "a length is beyond all the memory that there can be", rest)
    })
}

/// The contents after a length determinant.
#[inline(always)]
pub(super) fn contents<'de, R: Backend>(cx: &Context<'_>, rest: &'de [u8]) -> Read<'de, &'de [u8]> {
    if !R::COMPACT
        && let [len @ 0..0x80, after @ ..] = rest
        && let Some(parts) = after.split_at_checked(usize::from(*len))
    {
        return Ok(parts);
    }
    any_contents::<R>(cx, rest)
}

/// The same without the inlined path.
#[inline(never)]
pub(super) fn any_contents<'de, R: Backend>(
    cx: &Context<'_>,
    rest: &'de [u8],
) -> Read<'de, &'de [u8]> {
    let (first, mut after) = rest.split_first().ok_or_else(|| ended(cx, rest))?;
    let mut len = usize::from(first & 0x7f);
    if *first >= 0x80 {
        let octets;
        (octets, after) = after.split_at_checked(len).ok_or_else(|| ended(cx, rest))?;
        len = count::<R>(cx, octets, rest)?;
        if R::ID.is_canonical() && len < 0x80 {
            return Err(fail(
                cx,
                ErrorKind::NotCanonical,
                "a short length has the long form",
                rest,
            ));
        }
    }
    after.split_at_checked(len).ok_or_else(|| ended(cx, rest))
}

#[inline(never)]
pub(super) fn quantity<'de, R: Backend>(cx: &Context<'_>, rest: &'de [u8]) -> Read<'de, usize> {
    let (octets, after) = any_contents::<R>(cx, rest)?;
    Ok((count::<R>(cx, octets, rest)?, after))
}

/// The octets of an unsigned number in its shortest form.
#[inline(always)]
pub(super) const fn octets_for(number: usize) -> usize {
    (number | 1).ilog2() as usize / 8 + 1
}

/// Writes `number` after an octet that is `flag` and the count of its octets. Gives its end.
#[inline(never)]
pub(super) fn put_counted(out: &mut Output<'_>, at: usize, flag: u8, mut number: usize) -> usize {
    let end = at + 1 + octets_for(number);
    if let Some([first, octets @ ..]) = out.room(at, end) {
        *first = flag | octets.len() as u8;
        for octet in octets.iter_mut().rev() {
            *octet = number as u8;
            number >>= 8;
        }
    }
    end
}

/// Writes the determinant for `len` at `at`, and gives its end.
#[inline(never)]
pub(super) fn put(out: &mut Output<'_>, at: usize, len: usize) -> usize {
    if len >= 0x80 {
        return put_counted(out, at, 0x80, len);
    }
    out.put(at, &[len as u8]);
    at + 1
}

/// Writes `contents` with their determinant at `at`, and gives their end.
#[inline(never)]
pub(super) fn put_contents(out: &mut Output<'_>, at: usize, contents: &[u8]) -> usize {
    let at = put(out, at, contents.len());
    out.put(at, contents);
    at + contents.len()
}

/// Moves the contents `start..end`, before which one octet is free, up to make room for their long
/// length. Gives their end.
#[inline(never)]
pub(super) fn widen(out: &mut Output<'_>, start: usize, end: usize) -> usize {
    let len = end - start;
    out.shift(start, end, octets_for(len));
    put_counted(out, start - 1, 0x80, len) + len
}
