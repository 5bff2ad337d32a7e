//! Puts the elements of a SET OF in the order of their encodings (X.696 31), without the heap.
//!
//! Nothing in an element says where it ends. The lengths of a few are kept on the stack. More are
//! each written after their length, and the lengths are taken out once the elements are sorted. A
//! slice may have room for the elements alone. Then the walk is asked to write them again: once to
//! measure them, and if they are not in order some more times for a [`Selection`].

mod prefix;
mod selection;

use core::ops::Range;

use crate::codec::Output;
use selection::Selection;

/// The most elements that are sorted by insertion.
const FEW: usize = 16;

enum Pass {
    /// The lengths of the elements so far, which are sorted.
    Inserting([usize; FEW]),
    /// How many bytes the lengths have taken.
    Prefixing(usize),
    Measuring(Measures),
    Selecting(Selection),
}

/// What a pass without lengths has found.
#[derive(Default)]
struct Measures {
    previous: Range<usize>,
    unsorted: bool,
    largest: Range<usize>,
    largest_index: usize,
    second_largest_len: usize,
}

/// A SET OF that is being written. Each method takes the writer's position and gives the new one.
///
/// `wanted` is the room that lengths have needed and not had, or 0. While it is not 0, sets that
/// cannot get more do not try lengths: trying at each level would take time exponential in depth.
pub struct Sorter {
    pass: Pass,
    /// Where the elements start, and how many they are.
    start: usize,
    len: usize,
    /// The elements that this pass has begun, and where the last of them starts.
    begun: usize,
    at: usize,
}

impl Sorter {
    /// If `cramped`, an earlier set has found no room for lengths, and this one does not try.
    #[inline]
    pub(super) fn new(start: usize, len: usize, cramped: bool) -> Self {
        let pass = match len {
            ..=FEW => Pass::Inserting([0; FEW]),
            _ if cramped => Pass::Measuring(Measures::default()),
            _ => Pass::Prefixing(0),
        };
        Self { pass, start, len, begun: 0, at: start }
    }

    /// How far ahead of its place in the message the element at hand is written.
    #[inline]
    pub(super) fn slack(&self) -> usize {
        if let Pass::Prefixing(slack) = self.pass { slack } else { 0 }
    }

    #[inline(never)]
    pub(super) fn begin_element(
        &mut self,
        out: &mut Output<'_>,
        pos: usize,
        wanted: &mut usize,
    ) -> usize {
        self.at = self.end_element(out, pos);
        self.begun += 1;
        if let Pass::Selecting(selection) = &self.pass {
            // The sets in this element may try lengths, since it is at most half of this set.
            *wanted = 0;
            if selection.leaves_out(self.begun - 1) {
                // What is written past the end is dropped, and no set in it is sorted.
                return out.bytes().len();
            }
        }
        self.at
    }

    fn end_element(&mut self, out: &mut Output<'_>, pos: usize) -> usize {
        let (Some(index), element) = (self.begun.checked_sub(1), self.at..pos) else { return pos };
        match &mut self.pass {
            Pass::Inserting(lens) => {
                if let (Some(all), Some(lens)) =
                    (out.bytes().get_mut(self.start..pos), lens.get_mut(..=index))
                {
                    insert_last(all, lens, element.len());
                }
                pos
            }
            Pass::Prefixing(slack) => {
                *slack += prefix::width(element.len());
                prefix::insert(out, element)
            }
            Pass::Measuring(measures) => {
                measures.add(out.bytes(), element, index);
                pos
            }
            Pass::Selecting(selection) if selection.leaves_out(index) => self.at,
            Pass::Selecting(selection) => selection.consider(out, element),
        }
    }

    /// Ends a pass, and says whether another is needed.
    #[inline(never)]
    pub(super) fn end_pass(
        &mut self,
        out: &mut Output<'_>,
        pos: usize,
        wanted: &mut usize,
    ) -> (usize, bool) {
        let (start, pos) = (self.start, self.end_element(out, pos));
        let fits = pos <= out.bytes().len();
        self.begun = 0;
        match &mut self.pass {
            Pass::Prefixing(slack) if fits => {
                prefix::sort(out, start..pos);
                let (mut from, mut to) = (start, start);
                while from < pos {
                    let element = prefix::element_at(out.bytes(), from);
                    out.bytes().copy_within(element.clone(), to);
                    (from, to) = (element.end, to + element.len());
                }
                (pos - *slack, false)
            }
            Pass::Prefixing(slack) => {
                let end = pos - *slack;
                *wanted = pos.max(*wanted);
                self.pass = Pass::Measuring(Measures::default());
                // A call that may use the heap comes back with more room.
                let again = !out.may_allocate() && end <= out.bytes().len();
                (if again { start } else { end }, again)
            }
            Pass::Measuring(measures) if measures.unsorted && fits => {
                let (selection, pos) = Selection::new(out.bytes(), start..pos, self.len, measures);
                self.pass = Pass::Selecting(selection);
                (pos, true)
            }
            Pass::Selecting(selection) => {
                *wanted = usize::MAX;
                selection.end_pass(out, pos)
            }
            Pass::Inserting(_) | Pass::Measuring(_) => (pos, false),
        }
    }
}

impl Measures {
    fn add(&mut self, bytes: &[u8], element: Range<usize>, index: usize) {
        self.unsorted |= bytes.get(self.previous.clone()) > bytes.get(element.clone());
        let lesser_len = element.len().min(self.largest.len());
        self.second_largest_len = self.second_largest_len.max(lesser_len);
        if element.len() > self.largest.len() {
            (self.largest, self.largest_index) = (element.clone(), index);
        }
        self.previous = element;
    }
}

/// Moves the last `len` bytes of `all` to their place among the sorted elements before them, and
/// `len` to its place in `lens`, whose last entry is free.
fn insert_last(all: &mut [u8], lens: &mut [usize], len: usize) {
    let (sorted, last) = all.split_at(all.len() - len);
    let (mut index, mut at) = (lens.len() - 1, sorted.len());
    lens[index] = len;
    while index > 0 && sorted[at - lens[index - 1]..at] > *last {
        at -= lens[index - 1];
        lens.swap(index - 1, index);
        index -= 1;
    }
    all[at..].rotate_right(len);
}
