//! Elements whose type is unknown: an `Any`, and what a newer peer added.

use super::header::{self, CONSTRUCTED};
use super::segment::{self, SEGMENT};
use super::{element, usual};
use crate::codec::{Backend, Context, RuleId, Step};
use crate::error::ErrorKind;
use crate::options::{ContentsCheck, Options};
use crate::spec::Tag;

/// A bit for each first octet below 32 that is no plain primitive element: end-of-contents, the
/// types that must be constructed, and the long form of a tag.
const IRREGULAR: u32 = 1 | 1 << 8 | 1 << 11 | 1 << 16 | 1 << 17 | 1 << 29 | 1 << 31;

/// Whether `id` starts a primitive universal element that may have any contents in this call.
#[inline(always)]
pub(super) fn needs_no_check<R: Backend>(cx: &Context<'_>, id: u8) -> bool {
    id < 32 && IRREGULAR >> id & 1 == 0 && !(R::ID.is_canonical() && cx.contents_check.is_some())
}

/// Checks the element at `at` at every depth, as far as the call asks, and gives its end.
#[inline(never)]
pub(super) fn check<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    depth: u32,
) -> Step<usize> {
    let tries_quick = !R::COMPACT && R::ID != RuleId::Cer;
    let end = match tries_quick.then(|| quick(bytes, at, depth)).flatten() {
        Some(end) => end,
        None => plain::<R>(cx, bytes, at, depth)?,
    };
    if R::ID.is_canonical()
        && let Some(ContentsCheck(check)) = cx.contents_check
    {
        check(cx, R::ID, bytes.get(..end).unwrap_or(&[]), at)?;
    }
    Ok(end)
}

/// The end of the element at `at`, whose contents are not read. It must have the tag `expected`
/// unless that is [`Tag::NONE`].
#[inline(always)]
pub(super) fn skip<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    expected: Tag,
) -> Step<usize> {
    let is_expected = |id: u8| if expected.is_none() { id != 0 } else { id == expected.octet() };
    if !R::COMPACT
        && R::ID != RuleId::Cer
        && expected.is_short()
        && let Some((id, _, stop)) = usual::header(bytes, at)
        && is_expected(id & !CONSTRUCTED)
    {
        return Ok(stop);
    }
    skip_plain::<R>(cx, bytes, at, expected)
}

#[inline(never)]
fn skip_plain<R: Backend>(cx: &Context<'_>, bytes: &[u8], at: usize, expected: Tag) -> Step<usize> {
    match element::read::<R>(cx, bytes, at, expected)?.stop {
        Some(stop) => Ok(stop),
        None => header::skip(bytes, at).map_err(|fault| element::refuse::<R>(cx, bytes, at, fault)),
    }
}

/// Whether the universal type with this tag `number` may come in segments.
#[inline(always)]
pub(super) const fn is_string(number: u32) -> bool {
    matches!(number, 3 | 4 | 7 | 12 | 18..=28 | 30)
}

/// Whether `elements` are in the rules `R`, as far as universal tags tell.
#[inline(never)]
pub(crate) fn are_valid<R: Backend>(elements: &[u8], depth: u32) -> bool {
    let cx = Context::new(&Options::new().check_kept_contents(true), R::ID, elements);
    let mut at = 0;
    while at < elements.len() {
        match check::<R>(&cx, elements, at, depth) {
            Ok(end) => at = end,
            Err(_) => {
                // Taken so that it is dropped.
                let _ = cx.take_error("");
                return false;
            }
        }
    }
    true
}

/// `R` if `contents` are exactly one element in those rules, as far as the call checks kept bytes,
/// and else [`RuleId::Unencoded`].
#[inline(never)]
pub(super) fn rules_of<R: Backend>(call: &Context<'_>, contents: &[u8], depth: u32) -> RuleId {
    if call.shortfall.get().unused() > 0 {
        return RuleId::Unencoded;
    }
    let mut options = Options::new();
    options.contents_check = call.contents_check;
    let cx = Context::new(&options, R::ID, contents);
    match check::<R>(&cx, contents, 0, depth).map_err(|_| cx.take_error("")) {
        Ok(end) if end == contents.len() => R::ID,
        _ => RuleId::Unencoded,
    }
}

/// [`plain`] in one loop, for good elements with usual headers and at most eight levels.
#[inline(always)]
fn quick(bytes: &[u8], mut at: usize, depth: u32) -> Option<usize> {
    const SEQUENCE: u8 = Tag::SEQUENCE.octet() | CONSTRUCTED;
    const SET: u8 = Tag::SET.octet() | CONSTRUCTED;
    let mut outer_ends = [0; 8];
    let outer_ends = &mut outer_ends[..depth.min(8) as usize];
    let (mut end, mut open) = (bytes.len(), 0);
    loop {
        let (id, start, stop) = usual::header_within(bytes, at, end)?;
        at = stop;
        if id & CONSTRUCTED != 0 {
            if id < 0x40 && id != SEQUENCE && id != SET {
                return None;
            }
            *outer_ends.get_mut(open)? = end;
            (at, end, open) = (start, stop, open + 1);
        } else if id < 32 && IRREGULAR >> id & 1 == 1 {
            return None;
        }
        while open > 0 && at == end {
            open -= 1;
            end = *outer_ends.get(open)?;
        }
        if open == 0 {
            return Some(at);
        }
    }
}

#[inline(never)]
fn plain<R: Backend>(cx: &Context<'_>, bytes: &[u8], at: usize, depth: u32) -> Step<usize> {
    let element = element::read::<R>(cx, bytes, at, Tag::NONE)?;
    let universal = if element.tag.class() == 0 { element.tag.number() } else { 0 };
    let always_constructed = match universal {
        8 | 11 | 16 | 17 | 29 => Some(true),
        1 | 2 | 5 | 6 | 9 | 10 | 13 => Some(false),
        _ => None,
    };
    let string = is_string(universal);
    if always_constructed.is_some_and(|constructed| constructed != element.constructed) {
        let text = "the element has the wrong form for its type";
        return Err(cx.fail(ErrorKind::Malformed, text, at));
    }
    let too_long = |stop| R::ID == RuleId::Cer && string && stop - element.start > SEGMENT;
    match element.stop {
        Some(stop) if !element.constructed && !too_long(stop) => Ok(stop),
        _ if string => {
            let bits = element.tag == Tag::BIT_STRING;
            segment::survey::<R>(cx, bytes, at, element.tag, bits, depth).map(|string| string.end)
        }
        _ => element::children::<R>(cx, bytes, element, depth, &mut |bytes, at, depth| {
            plain::<R>(cx, bytes, at, depth)
        }),
    }
}

/// Where the elements from `at` on stop, at an end-of-contents.
pub(super) fn pass_all<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    mut at: usize,
    depth: u32,
) -> Step<usize> {
    while element::follows(bytes, at) {
        at = check::<R>(cx, bytes, at, depth)?;
    }
    Ok(at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calls::{Ber, Der};

    /// Gives whether the quick loop took the element.
    fn agrees<R: Backend>(bytes: &[u8], depth: u32) -> bool {
        let Some(end) = quick(bytes, 0, depth) else { return false };
        let cx = Context::new(&Options::new(), R::ID, bytes);
        assert_eq!(plain::<R>(&cx, bytes, 0, depth).ok(), Some(end), "{bytes:02x?}");
        true
    }

    #[test]
    fn the_quick_loop_takes_only_what_the_plain_check_takes() {
        let good = *b"\x30\x1d\x31\x06\x01\x01\xff\x02\x01\x05\xa0\x07\x31\x05\x06\x03\x55\x84\x03\
            \x03\x02\x04\xf0\x05\x00\x30\x00\x0c\x02hi";
        assert!(agrees::<Der>(&good, 3) && !agrees::<Der>(&good, 2));
        for at in 0..good.len() {
            for octet in 0..=255 {
                let mut bytes = good;
                bytes[at] = octet;
                agrees::<Der>(&bytes, 3);
                agrees::<Ber>(&bytes, 3);
            }
        }
    }
}
