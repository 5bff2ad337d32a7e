//! How far a PER or OER record that is not all there has been decoded.
//!
//! Only decoding finds the end of such a record, and a walk cannot be suspended. So after each read
//! a stream *probes*: it runs the walk from the start, while the decoder passes over what earlier
//! probes have been through. A list goes on at the element that was begun last, a long string
//! is left empty, and a long value behind a pointer blank. The value is of no use, but the walk runs out of input where a true one would.
//!
//! Only the compact decoders can probe, so that the inlined ones pay nothing.

#[cfg(feature = "std")]
use alloc::vec::Vec;

use super::{Backend, Context, Decoder};

/// A string of this many items is not read.
const LONG_STRING: usize = 16384;

/// A finished list that has taken less input than this is read again.
const SHORT_LIST: usize = 4096;

/// The state of a decoder before an element of a list.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    pub position: usize,
    /// The elements that are left, in PER of the fragment at hand.
    pub left: usize,
    /// In PER, the elements of all fragments so far, and whether another fragment follows.
    pub total: usize,
    pub more: bool,
}

/// The lists that a probe is in: those that it notes, and those that it reads again.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "std"), expect(dead_code))]
pub struct Nesting(usize, usize);

#[cfg(feature = "std")]
#[derive(Default)]
pub struct Progress {
    /// For each list that a probe meets, in order, where it goes on; `None` to read it again.
    /// Those inside elements that are passed over are not among them.
    lists: Vec<Option<Bookmark>>,
    /// How many of them this probe has met.
    met: usize,
    open: Vec<OpenList>,
    /// The open lists that are being read again.
    rereading: usize,
}

#[cfg(feature = "std")]
struct OpenList {
    index: usize,
    start: usize,
    /// Whether the element at the bookmark is still to be begun.
    at_bookmark: bool,
}

#[cfg(feature = "std")]
impl Progress {
    /// Starts another probe of the same record.
    pub fn rewind(&mut self) {
        self.open.clear();
        (self.met, self.rereading) = (0, 0);
    }

    #[inline(never)]
    fn begin_list(&mut self, first: Bookmark) -> Bookmark {
        if self.rereading == 0 {
            let index = self.met;
            self.met += 1;
            if index == self.lists.len() {
                self.lists.push(Some(first));
            }
            if let Some(Some(bookmark)) = self.lists.get(index) {
                self.open.push(OpenList { index, start: first.position, at_bookmark: true });
                return *bookmark;
            }
        }
        self.rereading += 1;
        first
    }

    #[inline(never)]
    fn next_element(&mut self, bookmark: Bookmark) {
        if let (0, Some(list)) = (self.rereading, self.open.last_mut())
            && !core::mem::take(&mut list.at_bookmark)
        {
            self.lists.truncate(list.index);
            self.lists.push(Some(bookmark));
            self.met = self.lists.len();
        }
    }

    /// Leaves the lists of a value that has failed. A later probe reads them again.
    #[inline(never)]
    fn abandon(&mut self, Nesting(open, rereading): Nesting) {
        if let Some(outermost) = self.open.get(open) {
            self.lists.truncate(outermost.index);
            self.lists.push(None);
            self.met = self.lists.len();
        }
        self.open.truncate(open);
        self.rereading = rereading;
    }

    #[inline(never)]
    fn end_list(&mut self, position: usize) {
        if self.rereading > 0 {
            self.rereading -= 1;
        } else if let Some(list) = self.open.pop()
            && position - list.start < SHORT_LIST
            && let Some(bookmark) = self.lists.get_mut(list.index)
        {
            *bookmark = None;
        }
    }
}

#[cfg_attr(not(feature = "std"), expect(unused_variables))]
impl Context<'_> {
    #[inline(always)]
    pub fn is_probe<R: Backend>(&self) -> bool {
        #[cfg(feature = "std")]
        return R::COMPACT && self.progress.is_some();
        #[cfg(not(feature = "std"))]
        false
    }

    /// Whether a string of `len` items is to be given as an empty one.
    #[inline(always)]
    pub fn skips_string<R: Backend>(&self, len: usize) -> bool {
        self.is_probe::<R>() && len >= LONG_STRING
    }

    /// In a probe, where the list goes on whose `first` element is next.
    #[inline(always)]
    pub fn resume_list(&self, first: Bookmark) -> Bookmark {
        #[cfg(feature = "std")]
        if let Some(progress) = self.progress {
            return progress.borrow_mut().begin_list(first);
        }
        first
    }

    /// In a probe, notes the state before an element, or before the end of the list is found.
    #[inline(always)]
    pub fn note_element(&self, bookmark: Bookmark) {
        #[cfg(feature = "std")]
        if let Some(progress) = self.progress {
            progress.borrow_mut().next_element(bookmark);
        }
    }

    #[inline(always)]
    pub(super) fn list_nesting(&self) -> Nesting {
        #[cfg(feature = "std")]
        if let Some(progress) = self.progress.map(core::cell::RefCell::borrow) {
            return Nesting(progress.open.len(), progress.rereading);
        }
        Nesting::default()
    }

    /// In a probe, leaves the lists that were begun inside `nesting`.
    #[inline(always)]
    pub(super) fn abandon_lists(&self, nesting: Nesting) {
        #[cfg(feature = "std")]
        if let Some(progress) = self.progress {
            progress.borrow_mut().abandon(nesting);
        }
    }

    /// In a probe, notes the end of a list.
    #[inline(always)]
    pub fn note_list_end(&self, position: usize) {
        #[cfg(feature = "std")]
        if let Some(progress) = self.progress {
            progress.borrow_mut().end_list(position);
        }
    }
}

#[inline(always)]
pub fn is_probing<'de, D: Decoder<'de>>(d: &D) -> bool {
    #[cfg(feature = "std")]
    return D::COMPACT && d.context().progress.is_some();
    #[cfg(not(feature = "std"))]
    {
        let _ = d;
        false
    }
}

/// Whether a probe may have passed over parts of the value that started at `start`, so that a
/// check of the whole would fail for nothing.
#[inline(always)]
pub fn may_lack_parts<'de, D: Decoder<'de>>(d: &D, start: usize) -> bool {
    is_probing(d) && d.position().wrapping_sub(start) >= SHORT_LIST
}

/// In a probe, begins a value behind a pointer, as a list of one element. Says whether an earlier
/// probe has finished it, and it has been passed over; otherwise [`end_pointer`] must follow it.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn skips_pointer<'de, D: Decoder<'de>>(d: &mut D) -> bool {
    let first = Bookmark { position: d.position(), left: 1, ..Bookmark::default() };
    let Bookmark { position, left, .. } = d.context().resume_list(first);
    if left == 0 && d.rewind(&super::Checkpoint { position, ..d.checkpoint() }).is_ok() {
        d.context().note_list_end(position);
        return true;
    }
    d.context().note_element(first);
    false
}

#[cfg(feature = "alloc")]
#[inline(never)]
pub fn end_pointer(cx: &Context<'_>, position: usize) {
    cx.note_element(Bookmark { position, ..Bookmark::default() });
    cx.note_list_end(position);
}
