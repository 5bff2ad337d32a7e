//! INTEGER and ENUMERATED (X.696 10 and 11).

use super::length::{self, Read, fail, offset};
use crate::allow::Allow;
use crate::codec::{Backend, Context, Output, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Interval};
use crate::types::integer::trim;

/// How the integers of a type are sent.
#[derive(Clone, Copy)]
pub(super) struct Format {
    /// 1, 2, 4 or 8; or 0 if a length comes first.
    pub octets: usize,
    pub signed: bool,
}

impl Format {
    #[inline(always)]
    pub(super) const fn of(c: &Constraints<'_>) -> Self {
        let Interval { lo, hi } = *c.oer_bounds();
        let signed = lo.is_negative();
        if !lo.is_finite() || !hi.is_finite() {
            return Self { octets: 0, signed };
        }
        let top = if hi.is_negative() { 0 } else { hi.low() };
        let magnitude = if signed { top | !lo.low() } else { top };
        let word = magnitude as u64;
        let octets = match word << signed as u32 {
            _ if magnitude >> 64 != 0 || (signed && (word as i64) < 0) => 0,
            0..=0xff => 1,
            0x100..=0xffff => 2,
            0x1_0000..=0xffff_ffff => 4,
            _ => 8,
        };
        Self { octets, signed }
    }
}

/// `octets` without the leading ones that say nothing.
#[inline]
pub(super) const fn shortest(mut octets: &[u8], signed: bool) -> &[u8] {
    if signed {
        return trim(octets);
    }
    while let [0, rest @ ..] = octets
        && !rest.is_empty()
    {
        octets = rest;
    }
    octets
}

/// The octets of the shortest form of a word.
#[inline(always)]
pub(super) const fn octets_for(word: u64, signed: bool) -> usize {
    let extent = if signed { word ^ (word << 1) } else { word };
    (extent | 1).ilog2() as usize / 8 + 1
}

/// The integer of `octets` octets at the front of `rest`, extended to a word.
#[inline(always)]
pub(super) fn fixed(rest: &[u8], Format { octets, signed }: Format) -> Option<u64> {
    Some(match (octets, signed) {
        (1, false) => u64::from(*rest.first()?),
        (1, true) => *rest.first()? as i8 as u64,
        (2, false) => u16::from_be_bytes(*rest.first_chunk()?).into(),
        (2, true) => i16::from_be_bytes(*rest.first_chunk()?) as u64,
        (4, false) => u32::from_be_bytes(*rest.first_chunk()?).into(),
        (4, true) => i32::from_be_bytes(*rest.first_chunk()?) as u64,
        _ => u64::from_be_bytes(*rest.first_chunk()?),
    })
}

/// The integer after a length, if it is in its shortest form and eight octets can be loaded. It
/// does not branch on the length, which is as good as random.
#[inline(always)]
pub(super) fn quick(rest: &[u8], signed: bool) -> Option<(u64, &[u8])> {
    let [len @ 1..=8, octets @ ..] = *rest.first_chunk::<9>()? else { return None };
    let (loaded, shift) = (u64::from_be_bytes(octets), 64 - 8 * len);
    let word = if signed { (loaded as i64 >> shift) as u64 } else { loaded >> shift };
    let len = usize::from(len);
    (octets_for(word, signed) == len).then_some((word, rest.get(1 + len..)?))
}

/// Checks the octets of the integer of varying size at the start of `rest`.
#[inline]
fn check<R: Backend>(cx: &Context<'_>, octets: &[u8], signed: bool, rest: &[u8]) -> Step {
    if octets.is_empty() {
        return Err(fail(cx, ErrorKind::Malformed, "an integer has no octets", rest));
    }
    if R::ID.is_canonical() && shortest(octets, signed).len() < octets.len() {
        let text = "an integer has a needless leading octet";
        cx.tolerate(Allow::PADDED_NUMBERS, ErrorKind::NotCanonical, text, offset(cx, rest))?;
    }
    Ok(())
}

/// The octets of an integer, of which there is at least one.
#[inline]
pub(super) fn octets<'de, R: Backend>(
    cx: &Context<'_>,
    rest: &'de [u8],
    format: Format,
) -> Read<'de, &'de [u8]> {
    if format.octets > 0 {
        return length::split(cx, rest, format.octets);
    }
    let (octets, after) = length::any_contents::<R>(cx, rest)?;
    check::<R>(cx, octets, format.signed, rest)?;
    Ok((octets, after))
}

/// The plain way to read a word: all that [`fixed`] and [`quick`] do not take comes here.
#[inline(never)]
pub(super) fn word<'de, R: Backend>(
    cx: &Context<'_>,
    rest: &'de [u8],
    c: &Constraints<'_>,
) -> Read<'de, u64> {
    let format = Format::of(c);
    let (octets, after) = octets::<R>(cx, rest, format)?;
    Ok((cx.word_of(c, octets, format.signed, offset(cx, rest))?, after))
}

/// The verdict on a word of fixed size that is not plainly in the root.
#[cold]
#[inline(never)]
pub(super) fn check_fixed(cx: &Context<'_>, rest: &[u8], c: &Constraints<'_>, word: u64) -> Step {
    // Only the top bit can mean something else to the Rust type than to the format.
    let signed = c.oer_bounds().lo.is_negative();
    if signed != c.signed && (word as i64) < 0 {
        return Err(cx.beyond_type(c, signed, offset(cx, rest)));
    }
    cx.check_word(c, word, offset(cx, rest))
}

/// The number of an item, in the short or the long form.
#[inline(never)]
pub(super) fn item<'de, R: Backend>(cx: &Context<'_>, rest: &'de [u8]) -> Read<'de, i64> {
    let (first, after) = rest.split_first().ok_or_else(|| length::ended(cx, rest))?;
    if *first < 0x80 {
        return Ok((i64::from(*first), after));
    }
    let parts = after.split_at_checked(usize::from(first & 0x7f));
    let (octets, after) = parts.ok_or_else(|| length::ended(cx, rest))?;
    check::<R>(cx, octets, true, rest)?;
    let octets = trim(octets);
    if octets.len() > 8 {
        return Err(fail(cx, ErrorKind::Overflow, "the number of an item exceeds 64 bits", rest));
    }
    let sign = -i64::from(octets.first().is_some_and(|first| *first >= 0x80));
    let number = octets.iter().fold(sign, |number, octet| number << 8 | i64::from(*octet));
    if R::ID.is_canonical() && (0..0x80).contains(&number) {
        return Err(fail(cx, ErrorKind::NotCanonical, "a small item has the long form", rest));
    }
    Ok((number, after))
}

/// Writes the low `len` octets of `word` at `at`, with zeros in front beyond the eighth.
#[inline(never)]
pub(super) fn put_low(out: &mut Output<'_>, at: usize, len: usize, mut word: u64) {
    for octet in out.room(at, at + len).into_iter().flatten().rev() {
        *octet = word as u8;
        word >>= 8;
    }
}

/// Writes an integer from its two's complement form at `at`, and gives its end.
#[inline(never)]
pub(super) fn put(out: &mut Output<'_>, at: usize, format: Format, contents: &[u8]) -> usize {
    let contents = shortest(contents, format.signed);
    if format.octets == 0 {
        return length::put_contents(out, at, contents);
    }
    let negative = format.signed && contents.first().is_some_and(|first| *first >= 0x80);
    let sign = if negative { u64::MAX } else { 0 };
    let word = contents.iter().fold(sign, |word, octet| word << 8 | u64::from(*octet));
    put_low(out, at, format.octets, word);
    at + format.octets
}

/// Writes the number of an item at `at`, and gives its end.
#[inline(never)]
pub(super) fn put_item(out: &mut Output<'_>, mut at: usize, number: i64) -> usize {
    let len = octets_for(number as u64, true);
    if !(0..0x80).contains(&number) {
        put_low(out, at, 1, 0x80 | len as u64);
        at += 1;
    }
    put_low(out, at, len, number as u64);
    at + len
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calls::Coer;
    use crate::options::Options;

    #[test]
    fn the_quick_path_takes_just_the_short_words_that_the_plain_one_takes() {
        let mut random = crate::types::seeded(696);
        for _ in 0..20_000 {
            let mut bytes =
                [0; 10].map(|_| [0, 0x7f, 0x80, 0xff, random() as u8][random() as usize % 5]);
            bytes[0] = (random() % 10) as u8;
            let signed = random() & 1 == 1;
            let c = Constraints::integer(
                64,
                signed,
                if signed { Interval::ALL } else { Interval::SIZES },
            );
            let cx = Context::new(&Options::new(), Coer::ID, &bytes);
            let plain = word::<Coer>(&cx, &bytes, &c).map_err(|_| cx.drop_error());
            assert_eq!(quick(&bytes, signed), plain.ok(), "{bytes:02x?}");
        }
    }
}
