//! The length that stands before an element of a SET OF while that is being sorted.

use core::ops::Range;

use crate::codec::{self, Output};

/// In place of a length: a `usize` follows.
const LONG: u8 = 0xff;

pub(super) const fn width(len: usize) -> usize {
    if len < LONG as usize { 1 } else { 1 + size_of::<usize>() }
}

/// Puts its length in front of `element`, and gives its new end.
pub(super) fn insert(out: &mut Output<'_>, element: Range<usize>) -> usize {
    let (len, width) = (element.len(), width(element.len()));
    out.shift(element.start, element.end, width);
    out.patch(element.start, u8::try_from(len).unwrap_or(LONG));
    if width > 1 {
        out.put(element.start + 1, &len.to_ne_bytes());
    }
    element.end + width
}

/// The element whose length is at `at`.
#[inline]
pub(super) fn element_at(bytes: &[u8], at: usize) -> Range<usize> {
    let len = match bytes.get(at..) {
        Some([LONG, long @ ..]) => long.first_chunk().map_or(0, |len| usize::from_ne_bytes(*len)),
        Some([len, ..]) => usize::from(*len),
        _ => 0,
    };
    at + width(len)..at + width(len) + len
}

/// Sorts the elements in `all`, each with its length.
pub(super) fn sort(out: &mut Output<'_>, all: Range<usize>) {
    let in_order = |a: &[u8], b: &[u8]| a.get(element_at(a, 0)) <= b.get(element_at(b, 0));
    codec::sort(out, all.start, all.end, |bytes: &[u8]| element_at(bytes, 0).end, &in_order);
}
