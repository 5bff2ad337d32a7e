//! Puts the elements of a SET OF in the order of their encodings (X.696 31), without the heap.
//!
//! Nothing in an element says where it ends. So each is written after its length, and the lengths
//! are taken out once the elements are sorted. A slice may have room for the elements alone, and
//! then the walk is asked to write them again: once if they are in order or of one size, and
//! otherwise once for each place, to select the element that belongs there. The largest is left out
//! of that, or else sets inside sets would take time exponential in their depth.

use core::ops::Range;

use crate::codec::{Output, sort};

const PREFIX: usize = size_of::<usize>();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Prefixed,
    Bare,
    Selecting,
}

/// A SET OF that is being written. Each method takes the writer's position and gives the new one.
pub struct Sorter {
    pass: Pass,
    len: usize,
    /// Where the elements start, and after the first pass where they end.
    all: Range<usize>,
    /// The elements that this pass has begun.
    begun: usize,
    /// Where the element at hand starts.
    at: usize,
    /// The element before, or when selecting the last one that is in its place.
    last: Range<usize>,
    in_order: bool,
    uniform: bool,
    /// The indexes of `last` and of the least element so far that can follow it.
    last_index: Option<usize>,
    least_index: Option<usize>,
    placed: usize,
    /// The largest element and its index. While the others are selected it waits in front of them.
    largest: Range<usize>,
    largest_index: usize,
    /// The end of those in their places that belong before it.
    lesser_end: usize,
}

fn prefixed_len(bytes: &[u8]) -> usize {
    bytes.first_chunk().map_or(bytes.len(), |prefix| PREFIX + usize::from_ne_bytes(*prefix))
}

impl Sorter {
    /// If `cramped`, an earlier set has found no room for lengths, and this one does not try.
    #[inline]
    pub(super) fn new(start: usize, len: usize, cramped: bool) -> Self {
        Self {
            pass: if cramped { Pass::Bare } else { Pass::Prefixed },
            len,
            all: start..start,
            begun: 0,
            at: start,
            last: start..start,
            in_order: true,
            uniform: true,
            last_index: None,
            least_index: None,
            placed: 1,
            largest: start..start,
            largest_index: 0,
            lesser_end: start,
        }
    }

    /// How far ahead of its place in the message the element at hand is written.
    #[inline]
    pub(super) fn slack(&self) -> usize {
        if self.pass == Pass::Prefixed { self.begun * PREFIX } else { 0 }
    }

    #[inline(never)]
    pub(super) fn begin_element(&mut self, out: &mut Output<'_>, pos: usize) -> usize {
        self.at = self.end_element(out, pos) + if self.pass == Pass::Prefixed { PREFIX } else { 0 };
        self.begun += 1;
        if self.pass == Pass::Selecting && self.begun == self.largest_index + 1 {
            // What is written past the end is dropped, and no set in it is sorted.
            return out.bytes().len();
        }
        self.at
    }

    fn end_element(&mut self, out: &mut Output<'_>, pos: usize) -> usize {
        let (Some(index), element) = (self.begun.checked_sub(1), self.at..pos) else { return pos };
        match self.pass {
            Pass::Prefixed => out.put(self.at - PREFIX, &element.len().to_ne_bytes()),
            Pass::Bare => {
                let bytes = &*out.bytes();
                self.in_order &= bytes.get(self.last.clone()) <= bytes.get(element.clone());
                self.uniform &= index == 0 || self.last.len() == element.len();
                if element.len() > self.largest.len() {
                    (self.largest, self.largest_index) = (element.clone(), index);
                }
                self.last = element;
            }
            Pass::Selecting if index == self.largest_index => return self.at,
            Pass::Selecting => return self.consider(out.bytes(), element, index),
        }
        pos
    }

    /// Keeps `element` right after `self.last` if it is the least so far that has no place yet.
    fn consider(&mut self, bytes: &mut [u8], element: Range<usize>, index: usize) -> usize {
        let least = self.last.end..element.start;
        // All that have no place fit the room that is left together, so this one has.
        if element.end > self.all.end {
            return least.end;
        }
        let ours = bytes.get(element.clone());
        if (ours, Some(index)) <= (bytes.get(self.last.clone()), self.last_index)
            || (self.least_index.is_some() && bytes.get(least.clone()) <= ours)
        {
            return least.end;
        }
        self.least_index = Some(index);
        bytes.copy_within(element.clone(), least.start);
        least.start + element.len()
    }

    /// Ends a pass, and says whether another is needed. If the lengths had no room, raises `wanted`
    /// to where they reached.
    #[inline(never)]
    pub(super) fn end_pass(
        &mut self,
        out: &mut Output<'_>,
        pos: usize,
        wanted: &mut usize,
    ) -> (usize, bool) {
        let (start, pos) = (self.all.start, self.end_element(out, pos));
        self.begun = 0;
        match self.pass {
            Pass::Prefixed => {
                self.all.end = pos - self.len * PREFIX;
                if pos <= out.bytes().len() {
                    sort_elements(out, start..pos, None);
                    remove_prefixes(&mut out.bytes()[start..pos]);
                    return (self.all.end, false);
                }
                *wanted = pos.max(*wanted);
                self.pass = Pass::Bare;
                // A call that may use the heap comes back with more room.
                let again = !out.may_allocate() && self.all.end <= out.bytes().len();
                (if again { start } else { self.all.end }, again)
            }
            Pass::Bare if self.in_order || pos > out.bytes().len() => (pos, false),
            Pass::Bare if self.uniform => {
                sort_elements(out, start..pos, Some(self.last.len()));
                (pos, false)
            }
            Pass::Bare => {
                let others = start + self.largest.len();
                out.bytes()[start..self.largest.end].rotate_right(self.largest.len());
                (self.pass, self.all.end, self.largest) = (Pass::Selecting, pos, start..others);
                (self.last, self.lesser_end) = (others..others, others);
                (others, true)
            }
            Pass::Selecting => {
                (self.last, self.last_index) = (self.last.end..pos, self.least_index.take());
                let bytes = out.bytes();
                if bytes.get(self.last.clone()) <= bytes.get(self.largest.clone()) {
                    self.lesser_end = pos;
                }
                self.placed += 1;
                if self.placed == self.len {
                    bytes[start..self.lesser_end].rotate_left(self.largest.len());
                }
                (pos, self.placed < self.len)
            }
        }
    }
}

/// Sorts elements that all have one `size`, or else each its length in front.
fn sort_elements(out: &mut Output<'_>, all: Range<usize>, size: Option<usize>) {
    let skip = if size.is_some() { 0 } else { PREFIX };
    let len = move |bytes: &[u8]| size.unwrap_or_else(|| prefixed_len(bytes));
    sort(out, all.start, all.end, len, &|a, b| a.get(skip..) <= b.get(skip..));
}

fn remove_prefixes(bytes: &mut [u8]) {
    let (mut from, mut to) = (0, 0);
    while from < bytes.len() {
        let len = prefixed_len(&bytes[from..]);
        bytes.copy_within(from + PREFIX..from + len, to);
        from += len;
        to += len - PREFIX;
    }
}
