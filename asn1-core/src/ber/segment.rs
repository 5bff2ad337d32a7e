//! Strings, which BER may and CER must cut into segments (X.690 8.6, 8.7, 8.23 and 9.2).

use super::element::{self, Element};
use super::header::{self, CONSTRUCTED, INDEFINITE};
use crate::allow::Allow;
use crate::codec::{Backend, Context, Output, RuleId, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::Tag;

/// The contents octets of a full CER segment.
pub(super) const SEGMENT: usize = 1000;

/// A string that has been checked, and whose octets are all in the input.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// Its octets, without any that count unused bits.
    pub len: usize,
    /// Where the last segment that is not empty stops.
    pub stop: usize,
    /// Whether the octets lie in one piece, up to `stop`.
    pub whole: bool,
    pub unused: u8,
    /// Where the element ends.
    pub end: usize,
}

/// Checks the string at `at`, a BIT STRING if `bits`.
#[inline(never)]
pub(super) fn survey<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    tag: Tag,
    bits: bool,
    depth: u32,
) -> Step<Survey> {
    let element = match element::long(bytes, at, tag.octet()) {
        Some((start, stop)) if tag.is_short() => {
            Element { tag, constructed: false, start, stop: Some(stop) }
        }
        _ => element::read::<R>(cx, bytes, at, tag)?,
    };
    if R::ID == RuleId::Der && element.constructed {
        return Err(cx.fail(ErrorKind::NotCanonical, "a string is constructed", at));
    }
    let mut string = Survey { len: 0, stop: element.start, whole: true, unused: 0, end: 0 };
    string.end = string.add::<R>(cx, bytes, at, element, bits, depth)?;
    let is_long = string.len + usize::from(bits) > SEGMENT && tag.form().is_none();
    if R::ID == RuleId::Cer && element.constructed != is_long {
        let text = "a string must be in segments exactly when it has over 1000 octets";
        return Err(cx.fail(ErrorKind::NotCanonical, text, at));
    }
    Ok(string)
}

impl Survey {
    /// Adds the segment `element`, which is at `at`, and gives its end.
    fn add<R: Backend>(
        &mut self,
        cx: &Context<'_>,
        bytes: &[u8],
        at: usize,
        element: Element,
        bits: bool,
        depth: u32,
    ) -> Step<usize> {
        if R::ID != RuleId::Der && element.constructed {
            return element::children::<R>(cx, bytes, element, depth, &mut |bytes, at, depth| {
                let tag = if bits { Tag::BIT_STRING } else { Tag::OCTET_STRING };
                let segment = element::read::<R>(cx, bytes, at, tag)?;
                let len = segment.stop.map_or(0, |stop| stop - segment.start);
                if R::ID == RuleId::Cer
                    && !(len > usize::from(bits)
                        && len <= SEGMENT
                        && self.len.is_multiple_of(SEGMENT - usize::from(bits)))
                {
                    let text = "every segment but the last must be primitive, with 1000 octets";
                    return Err(cx.fail(ErrorKind::NotCanonical, text, at));
                }
                self.add::<R>(cx, bytes, at, segment, bits, depth)
            });
        }
        let stop = element.stop.unwrap_or(element.start);
        let mut contents = bytes.get(element.start..stop).unwrap_or(&[]);
        if bits {
            // X.690 8.6.2 and 8.6.4.
            (self.unused, contents) = match contents {
                [unused @ 0, rest @ ..] if self.unused == 0 => (*unused, rest),
                [unused @ 1..8, rest @ ..] if self.unused == 0 && !rest.is_empty() => {
                    (*unused, rest)
                }
                [1..8] if self.unused == 0 => {
                    let text = "an empty BIT STRING has unused bits";
                    cx.tolerate(Allow::EMPTY_VALUES, ErrorKind::Malformed, text, at)?;
                    (0, &[][..])
                }
                _ => {
                    return Err(cx.fail(
                        ErrorKind::Malformed,
                        "the count of unused bits is missing or wrong",
                        at,
                    ));
                }
            };
        }
        if !contents.is_empty() {
            self.whole = self.len == 0;
            self.len += contents.len();
            self.stop = stop;
        }
        Ok(stop)
    }
}

/// Gives `sink` the octets of the surveyed string that `element` is.
pub(super) fn stream(element: &[u8], bits: bool, sink: Sink<'_>) {
    let mut at = 0;
    while let Ok(header) = header::parse(element, at) {
        at = header.start;
        if !header.constructed {
            at += header.len.unwrap_or(0);
            sink(element.get(header.start + usize::from(bits)..at).unwrap_or(&[]));
        }
    }
}

/// Cuts the contents `start..end` of the primitive string at `at` into CER's segments, in place,
/// and gives the new end.
#[inline(never)]
pub(super) fn split(
    out: &mut Output<'_>,
    at: usize,
    start: usize,
    end: usize,
    bits: bool,
) -> usize {
    let lead = usize::from(bits);
    let step = SEGMENT - lead;
    let octets = end - start - lead;
    let full = (octets - 1) / step;
    let last = octets - full * step + lead;
    let new_end = start + full * (SEGMENT + 4) + 2 + header::extra_length_octets(last) + last + 2;
    let Some(room) = out.room(at, new_end) else { return new_end };
    room[0] |= CONSTRUCTED;
    room[start - at - 1] = INDEFINITE;
    let room = &mut room[start - at..];
    let unused = room[0];
    // From the back, so that nothing is overwritten before it has moved.
    for index in (0..=full).rev() {
        let len = if index == full { last } else { SEGMENT };
        let extra = header::extra_length_octets(len);
        let (from, to) = (lead + index * step, index * (SEGMENT + 4));
        room.copy_within(from..from + len - lead, to + 2 + extra + lead);
        room[to] = if bits { Tag::BIT_STRING } else { Tag::OCTET_STRING }.octet();
        room[to + 1] = if extra == 0 { len as u8 } else { 0x80 | extra as u8 };
        room[to + 2..][..extra].copy_from_slice(&(len as u16).to_be_bytes()[2 - extra..]);
        if bits {
            room[to + 2 + extra] = if index == full { unused } else { 0 };
        }
    }
    room[new_end - start - 2..].fill(0);
    new_end
}
