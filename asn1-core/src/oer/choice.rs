//! The tag that names an alternative (X.696 8.7 and 20).

use super::length::{Read, ended, fail, offset};
use crate::codec::{Context, Output, Step};
use crate::error::ErrorKind;
use crate::spec::{Members, Tag};

/// The least number that does not fit the first octet.
pub(super) const LONG: u32 = 63;

#[inline(always)]
pub(super) const fn first_octet(tag: Tag) -> u8 {
    tag.class() << 6 | if tag.number() < LONG { tag.number() } else { LONG } as u8
}

#[inline(always)]
pub(super) const fn octets_for(tag: Tag) -> usize {
    if tag.number() < LONG { 1 } else { tag.number().ilog2() as usize / 7 + 2 }
}

/// Writes `tag` at `at`, and nothing after it.
#[inline(never)]
pub(super) fn put_tag(out: &mut Output<'_>, at: usize, tag: Tag) {
    if let Some([first, octets @ ..]) = out.room(at, at + octets_for(tag)) {
        *first = first_octet(tag);
        for (index, octet) in octets.iter_mut().rev().enumerate() {
            *octet = (tag.number() >> (7 * index)) as u8 & 0x7f | u8::from(index > 0) << 7;
        }
    }
}

/// Puts `tag` in front of the bytes `start..end`, and gives their end.
#[inline(never)]
pub(super) fn insert_tag(out: &mut Output<'_>, start: usize, end: usize, tag: Tag) -> usize {
    out.shift(start, end, octets_for(tag));
    put_tag(out, start, tag);
    end + octets_for(tag)
}

/// The tag at the front of `bytes`. The error is [`ErrorKind::Truncated`] if they end too soon.
pub(crate) fn parse_tag(bytes: &[u8]) -> Result<(Tag, &[u8]), ErrorKind> {
    let (first, mut after) = bytes.split_first().ok_or(ErrorKind::Truncated)?;
    let mut number = u32::from(*first) & LONG;
    if number == LONG {
        number = 0;
        loop {
            let octet;
            (octet, after) = after.split_first().ok_or(ErrorKind::Truncated)?;
            number = number.checked_mul(128).ok_or(ErrorKind::Overflow)? | u32::from(octet & 0x7f);
            if number == 0 || (*octet < 0x80 && number < LONG) {
                return Err(ErrorKind::Malformed);
            } else if *octet < 0x80 {
                break;
            }
        }
    }
    Ok((Tag::new(first >> 6, number), after))
}

#[inline(never)]
pub(super) fn tag<'de>(cx: &Context<'_>, rest: &'de [u8]) -> Read<'de, Tag> {
    parse_tag(rest).map_err(|kind| match kind {
        ErrorKind::Truncated => ended(cx, rest),
        ErrorKind::Overflow => fail(cx, kind, "a tag number exceeds 32 bits", rest),
        _ => fail(cx, kind, "a tag is not in its shortest form", rest),
    })
}

/// The alternative that has `tag` in BER's long form, unless another has it plainly.
fn long_owner(table: impl Members, tag: Tag) -> Option<usize> {
    let owner = |tag| (0..table.head().len.into()).find(|index| table.claims(*index, tag));
    owner(tag.long()).filter(|_| owner(tag).is_none())
}

/// Whether a decoder would take the alternative that has `tag` for another.
pub(super) fn is_ambiguous(table: impl Members, tag: Tag) -> bool {
    table.head().long_tags && tag.is_long() && long_owner(table, tag.plain()).is_none()
}

/// The index of the alternative at the front of `rest`; past the table if it is a newer one.
#[inline(never)]
pub(super) fn alternative(cx: &Context<'_>, rest: &[u8], table: impl Members) -> Step<usize> {
    let (tag, _) = tag(cx, rest)?;
    let long = table.head().long_tags.then(|| long_owner(table, tag)).flatten();
    match long.or_else(|| table.owner(tag)) {
        Some(index) => Ok(index),
        None if table.head().extensible => Ok(table.head().len.into()),
        None => Err(cx.fail_tag(Tag::NONE, tag, offset(cx, rest))),
    }
}

/// X.696 20.1: an alternative that is an untagged CHOICE has the tag of what that one chooses.
#[inline(never)]
pub(super) fn check_repeated(cx: &Context<'_>, rest: &[u8], outer: Tag) -> Step {
    let (inner, _) = tag(cx, rest)?;
    if inner == outer { Ok(()) } else { Err(cx.fail_tag(outer, inner, offset(cx, rest))) }
}
