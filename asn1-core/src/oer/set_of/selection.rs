//! Sorts a SET OF in exactly its own room, while the walk writes its elements again and again.
//!
//! Each pass collects the least of the elements that have no place yet, with their lengths, in the
//! room that is still free, and then puts them in their places. That is most of what was left, so
//! the passes are logarithmic in number. Where the room is too small, a pass selects one element.
//!
//! ```text
//! largest | placed ... last | candidates | element at hand ... | end
//! ```
//!
//! The largest element is written only once, or else sets inside sets would take time exponential
//! in their depth. It waits in front until the others are sorted.

use core::cmp::Ordering;
use core::ops::Range;

use super::{Measures, prefix};
use crate::codec::Output;

/// With less room for candidates than this, a pass selects one element.
const LEAST_BUDGET: usize = 16;

pub(super) struct Selection {
    largest: Range<usize>,
    largest_index: usize,
    /// Where the placed elements end that belong before the largest.
    lesser_end: usize,
    end: usize,
    /// How many elements have no place yet.
    left: usize,
    /// The last placed element, how many copies of it are placed, and how many this pass has met.
    last: Range<usize>,
    copies: usize,
    copies_met: usize,
    /// The room for candidates beside the longest element without a place; 0 to select one.
    budget: usize,
    /// The longest element without a place that this pass has met.
    longest: usize,
    /// The candidate from which on elements must wait for a later pass.
    bound: Option<Range<usize>>,
}

impl Selection {
    /// Starts on `len` unsorted elements in `all`, and gives where the next is to be written.
    pub(super) fn new(
        bytes: &mut [u8],
        all: Range<usize>,
        len: usize,
        measures: &Measures,
    ) -> (Self, usize) {
        let others = all.start + measures.largest.len();
        bytes[all.start..measures.largest.end].rotate_right(measures.largest.len());
        let mut selection = Self {
            largest: all.start..others,
            largest_index: measures.largest_index,
            lesser_end: others,
            end: all.end,
            left: len - 1,
            last: others..others,
            copies: 0,
            copies_met: 0,
            budget: 0,
            longest: measures.second_largest_len,
            bound: None,
        };
        selection.begin_pass(true);
        (selection, others)
    }

    fn begin_pass(&mut self, may_collect: bool) {
        let budget = (self.end - self.last.end).saturating_sub(self.longest);
        self.budget = if may_collect && budget >= LEAST_BUDGET { budget } else { 0 };
        (self.copies_met, self.longest, self.bound) = (0, 0, None);
    }

    pub(super) fn leaves_out(&self, index: usize) -> bool {
        index == self.largest_index
    }

    /// A candidate is cut at this length. It then only keeps greater ones from being placed.
    fn cut_len(&self) -> usize {
        self.budget / 4 + 1
    }

    /// Makes `element` a candidate or drops it, and gives where the candidates end.
    pub(super) fn consider(&mut self, out: &mut Output<'_>, element: Range<usize>) -> usize {
        let bytes = out.bytes();
        // There is room for any element that has no place, so this one has.
        let Some(ours) = bytes.get(element.clone()).filter(|_| element.end <= self.end) else {
            return element.start;
        };
        let order = ours.cmp(&bytes[self.last.clone()]);
        self.copies_met += usize::from(order == Ordering::Equal);
        if order == Ordering::Less || (order == Ordering::Equal && self.copies_met <= self.copies) {
            return element.start;
        }
        self.longest = self.longest.max(element.len());
        if self.bound.clone().is_some_and(|bound| bytes[bound] <= *ours) {
            return element.start;
        }
        let first = self.last.end;
        if self.budget == 0 {
            bytes.copy_within(element.clone(), first);
            self.bound = Some(first..first + element.len());
            return first + element.len();
        }
        let cut = element.start..element.start + element.len().min(self.cut_len());
        let (end, room) = (prefix::insert(out, cut), self.budget - prefix::width(self.cut_len()));
        if end - first <= room {
            return end;
        }
        // The greatest quarter makes way.
        prefix::sort(out, first..end);
        let mut kept = prefix::element_at(out.bytes(), first);
        loop {
            let next = prefix::element_at(out.bytes(), kept.end);
            if next.end - first > room / 4 * 3 {
                return self.bound.insert(kept).end;
            }
            kept = next;
        }
    }

    /// Places the candidates, which end at `end`. Gives the position, and whether any is left.
    pub(super) fn end_pass(&mut self, out: &mut Output<'_>, end: usize) -> (usize, bool) {
        let (mut at, left) = (self.last.end, self.left);
        if self.budget == 0 {
            self.place(out.bytes(), at..end);
        } else {
            prefix::sort(out, at..end);
            while at < end {
                let candidate = prefix::element_at(out.bytes(), at);
                if candidate.len() == self.cut_len() {
                    break;
                }
                at = candidate.end;
                self.place(out.bytes(), candidate);
            }
        }
        // If the least was cut, it is selected by itself.
        self.begin_pass(self.left < left);
        if self.left == 0 {
            out.bytes()[self.largest.start..self.lesser_end].rotate_left(self.largest.len());
        }
        (self.last.end, self.left > 0)
    }

    fn place(&mut self, bytes: &mut [u8], element: Range<usize>) {
        let place = self.last.end..self.last.end + element.len();
        bytes.copy_within(element, place.start);
        let ours = &bytes[place.clone()];
        self.copies = if *ours == bytes[self.last.clone()] { self.copies + 1 } else { 1 };
        if *ours <= bytes[self.largest.clone()] {
            self.lesser_end = place.end;
        }
        self.last = place;
        self.left = self.left.saturating_sub(1);
    }
}
