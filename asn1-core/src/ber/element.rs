//! Whole elements in the input, in any form that the rules allow.
//!
//! `bytes` is always the input up to the end of the innermost element of definite length.

use core::num::NonZeroUsize;

use super::header::{self, Fault};
use crate::allow::Allow;
use crate::codec::{Backend, Context, Fail, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Members, Tag};

/// An element whose contents are known to be in the input, unless its length is indefinite.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub tag: Tag,
    pub constructed: bool,
    pub start: usize,
    /// `None` if the length is indefinite.
    pub stop: Option<usize>,
}

/// A place after a header. That it is not zero lets a `Step` of it and a word fit two registers.
#[inline(always)]
pub(super) fn past_header(at: usize) -> NonZeroUsize {
    NonZeroUsize::new(at).unwrap_or(NonZeroUsize::MAX)
}

/// Whether there is an element at `at`, rather than an end or end-of-contents.
#[inline(always)]
pub(super) fn follows(bytes: &[u8], at: usize) -> bool {
    bytes.get(at).is_some_and(|first| *first != 0)
}

/// Whether more input could complete the message, which tells a truncated one from a bad one.
fn is_incomplete<R: Backend>(cx: &Context<'_>) -> bool {
    if cx.enclosures.get() > 0 {
        return false;
    } else if R::ID == RuleId::Der {
        return match header::parse(cx.input, 0) {
            Ok(header) => header.start.saturating_add(header.len.unwrap_or(0)) > cx.input.len(),
            Err(fault) => fault == Fault::Short,
        };
    }
    header::skip(cx.input, 0) == Err(Fault::Short)
}

/// The error for an element that is not all there.
#[inline(always)]
pub(super) fn ends_early<R: Backend>(cx: &Context<'_>, bytes: &[u8], at: usize) -> Fail {
    refuse::<R>(cx, bytes, at, Fault::Short)
}

#[cold]
#[inline(never)]
pub(super) fn refuse<R: Backend>(cx: &Context<'_>, bytes: &[u8], at: usize, fault: Fault) -> Fail {
    let (kind, text) = match fault {
        Fault::Short if is_incomplete::<R>(cx) => (ErrorKind::Truncated, "the input ends early"),
        Fault::Short if at >= bytes.len() => {
            (ErrorKind::MissingField, "a required value is absent")
        }
        Fault::Short if !follows(bytes, at) => {
            (ErrorKind::Malformed, "a zero octet starts neither an element nor an end-of-contents")
        }
        _ => (ErrorKind::Malformed, fault.text()),
    };
    cx.fail(kind, text, at)
}

/// The tag of the element at `at`, which may be a member of `table`.
#[inline]
pub(super) fn tag_at<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    table: impl Members,
) -> Step<Tag> {
    header::parse_tag_among(table, bytes, at)
        .map(|(tag, _)| tag)
        .map_err(|fault| refuse::<R>(cx, bytes, at, fault))
}

/// The element at `at`, which must have the tag `expected` unless that is [`Tag::NONE`].
#[inline(never)]
pub(super) fn read<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    expected: Tag,
) -> Step<Element> {
    let mut header = header::parse(bytes, at).map_err(|fault| refuse::<R>(cx, bytes, at, fault))?;
    if header.tag.is_none() {
        return Err(if bytes.get(at..header.start) == Some(&[0, 0]) && R::ID != RuleId::Der {
            cx.fail(ErrorKind::MissingField, "a required value is absent", at)
        } else {
            cx.fail(ErrorKind::Malformed, "the tag [UNIVERSAL 0] is reserved", at)
        });
    }
    if header.tag != expected && !expected.is_none() {
        if header.tag != expected.plain() {
            return Err(cx.fail_tag(expected, header.tag, at));
        } else if (Some(header.constructed), header.long_tag)
            != (expected.form(), expected.is_long())
        {
            return Err(cx.fail(
                ErrorKind::UnexpectedTag,
                "the tag has other octets than its type",
                at,
            ));
        }
        // Such octets do not tell what the contents are.
        (header.constructed, header.long_tag) = (header.len.is_none(), false);
    }
    if header.long_tag {
        cx.tolerate(Allow::LONG_TAGS, ErrorKind::Malformed, Fault::PaddedTag.text(), at)?;
    }
    // X.690 10.1 and 9.1.
    let indefinite = R::ID == RuleId::Cer && header.constructed;
    if R::ID.is_canonical() && (header.len.is_none() != indefinite || !header.shortest) {
        let text = if indefinite {
            "the length is not indefinite"
        } else {
            "the length is not in its shortest definite form"
        };
        return Err(cx.fail(ErrorKind::NotCanonical, text, at));
    }
    let stop = header.len.map(|len| header.start.saturating_add(len));
    if stop.is_some_and(|stop| stop > bytes.len()) {
        return Err(ends_early::<R>(cx, bytes, at));
    }
    Ok(Element { tag: header.tag, constructed: header.constructed, start: header.start, stop })
}

/// The contents of an element with the identifier `first` and a length of one or two more octets.
#[inline(always)]
pub(super) fn long(bytes: &[u8], at: usize, first: u8) -> Option<(usize, usize)> {
    let (start, len) = match *bytes.get(at..)? {
        [id, 0x82, high @ 1..=0xff, low, ..] if id == first => {
            (at + 4, u16::from_be_bytes([high, low]))
        }
        [id, 0x81, len @ 0x80..=0xff, ..] if id == first => (at + 3, len.into()),
        _ => return None,
    };
    let stop = start.checked_add(len.into())?;
    (stop <= bytes.len()).then_some((start, stop))
}

/// Where the contents of the primitive element at `at` start and stop.
#[inline(always)]
pub(super) fn primitive_span<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
) -> Step<(usize, usize)> {
    match read::<R>(cx, bytes, at, tag)? {
        Element { constructed: false, start, stop: Some(stop), .. } => Ok((start, stop)),
        _ => Err(cx.fail(ErrorKind::Malformed, "the element must be primitive", at)),
    }
}

/// The same, for inlined code to call.
#[cold]
#[inline]
pub(super) fn primitive<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
) -> Step<(NonZeroUsize, usize)> {
    primitive_span::<R>(cx, bytes, at, tag).map(|(start, stop)| (past_header(start), stop))
}

/// Where the contents of the constructed element at `at` start, and stop; there 0 is indefinite.
#[inline(never)]
pub(super) fn constructed<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
) -> Step<(NonZeroUsize, usize)> {
    if R::ID != RuleId::Cer
        && tag.is_short()
        && let Some((start, stop)) = long(bytes, at, tag.octet() | header::CONSTRUCTED)
    {
        return Ok((past_header(start), stop));
    }
    match read::<R>(cx, bytes, at, tag)? {
        Element { constructed: true, start, stop, .. } => {
            Ok((past_header(start), stop.unwrap_or(0)))
        }
        // Only what says that it is primitive has a definite length in CER.
        Element { start, stop: Some(stop), .. }
            if tag.form().is_some_and(|form| R::ID != RuleId::Cer || !form) =>
        {
            Ok((past_header(start), stop))
        }
        _ => Err(cx.fail(ErrorKind::Malformed, "the element must be constructed", at)),
    }
}

/// The error for whatever is at `at`, where the contents of an element should have ended.
#[cold]
#[inline(never)]
pub(super) fn left_over<R: Backend>(cx: &Context<'_>, bytes: &[u8], at: usize) -> Fail {
    match header::parse(bytes, at) {
        Ok(header) if !header.tag.is_none() => cx.fail_tag(Tag::NONE, header.tag, at),
        Err(fault) if at < bytes.len() => refuse::<R>(cx, bytes, at, fault),
        _ if R::ID != RuleId::Der && is_incomplete::<R>(cx) => ends_early::<R>(cx, bytes, at),
        _ => cx.fail(ErrorKind::Malformed, "an end-of-contents is missing or out of place", at),
    }
}

/// Given the input, an element's place and the depth that is left, gives the element's end.
type Child<'a> = &'a mut dyn FnMut(&[u8], usize, u32) -> Step<usize>;

/// Calls `child` for each element in `parent`, and gives where `parent` ends.
pub(super) fn children<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    parent: Element,
    depth: u32,
    child: Child<'_>,
) -> Step<usize> {
    let depth = depth.checked_sub(1).ok_or_else(|| cx.too_deep(parent.start))?;
    cx.check_stack(parent.start)?;
    let bytes = parent.stop.and_then(|stop| bytes.get(..stop)).unwrap_or(bytes);
    let mut at = parent.start;
    while follows(bytes, at) {
        at = child(bytes, at, depth)?;
    }
    match parent.stop {
        Some(stop) if at == stop => Ok(at),
        None if bytes.get(at..at + 2) == Some(&[0, 0]) => Ok(at + 2),
        _ => Err(left_over::<R>(cx, bytes, at)),
    }
}

/// The elements from `at` on, as far as they are well formed and of definite length.
#[inline]
pub(super) fn count(bytes: &[u8], mut at: usize) -> usize {
    let mut count = 0;
    while let Some(&[first, len, ..]) = bytes.get(at..) {
        at = if len < 0x80 && first & 31 != 31 {
            at + 2 + usize::from(len)
        } else {
            match header::parse(bytes, at) {
                Ok(header::Header { start, len: Some(len), .. }) => start.saturating_add(len),
                _ => break,
            }
        };
        count += 1;
    }
    count
}
