//! What CANONICAL-PER adds: the order of a SET OF (X.691 22.1), and a decoder that refuses every
//! form that the encoder does not write.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bit_reader::Window;
use super::bit_writer::{BitWriter, Cursor};
use super::watch::Watch;
use crate::allow::Allow;
use crate::codec::{Backend, Call, RawContents, Slot, Step};
use crate::error::ErrorKind;
use crate::spec::Constraints;

/// The bits `start..stop` of an element. Those before `padding` and those from the next octet on.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub start: usize,
    /// `usize::MAX` if it has none.
    pub padding: usize,
    pub stop: usize,
}

impl Element {
    const NONE: Self = Self { start: 0, padding: usize::MAX, stop: 0 };

    /// Its bits before the padding and after it.
    fn halves(self) -> [(usize, usize); 2] {
        match self.padding {
            usize::MAX => [(self.start, self.stop), (self.stop, self.stop)],
            padding => [(self.start, padding), (padding.next_multiple_of(8), self.stop)],
        }
    }

    /// The octets of its encoding on its own.
    fn octets(self, window: Window<'_>) -> impl Iterator<Item = u8> {
        self.halves().into_iter().flat_map(move |(start, stop)| {
            (start..stop).step_by(8).map(move |at| {
                let bits = (stop - at).min(8);
                (window.before(at + bits, bits as u32) << (8 - bits)) as u8
            })
        })
    }
}

/// A SET OF that is being read.
#[derive(Clone, Copy)]
pub struct Order {
    pub(super) previous: Element,
    /// Where the element at hand starts, or `usize::MAX` before the first.
    pub(super) last: usize,
    pub(super) outer: Watch,
}

impl Order {
    pub(super) const NONE: Self =
        Self { previous: Element::NONE, last: usize::MAX, outer: Watch::OFF };

    /// Checks the element that ends at `stop`, if one has begun. Takes the `watch` inside it, and
    /// gives the one outside.
    #[inline(never)]
    pub(super) fn end(
        self,
        call: &Call,
        window: Window<'_>,
        stop: usize,
        watch: Watch,
    ) -> Step<(Self, Watch)> {
        if self.last == usize::MAX {
            return Ok((self, watch));
        }
        let padding = watch.padding();
        let outer = if padding == usize::MAX { self.outer } else { self.outer.noting(padding) };
        let last = Element { start: self.last, padding, stop };
        if self.previous.octets(window).cmp(last.octets(window)) == Ordering::Greater {
            let text = "the elements of the SET OF are not sorted";
            call.tolerate(Allow::UNSORTED_SETS, ErrorKind::NotCanonical, text, last.start)?;
        }
        Ok((Self { previous: last, ..Self::NONE }, outer))
    }
}

const WORD: usize = size_of::<usize>();

/// The room before each element for its [`Element::stop`] and then its [`Watch`].
const HEAD: usize = 2 * WORD;

/// A SET OF that is being written. Each element is first encoded on its own, after the message so far.
#[derive(Clone, Copy)]
pub struct Sorter {
    /// Where the message goes on.
    message: Cursor,
    /// Where the watch of the element around the set is.
    pub(super) outer: usize,
    /// The octets at which the heads of the first element and of the one at hand are.
    first: usize,
    last: usize,
    /// Whether the elements are on the heap, since the message is in a slice.
    is_apart: bool,
}

#[cfg(feature = "alloc")]
impl<R: Backend> BitWriter<'_, '_, R> {
    #[inline(never)]
    pub(super) fn begin_set(&mut self) -> Sorter {
        self.flush();
        let (message, is_apart) = (self.cursor(), self.out.park());
        let first = if is_apart { 0 } else { self.pos + 1 };
        (self.pos, self.used) = (first, 0);
        Sorter { message, outer: self.watch_at.get(), first, last: usize::MAX, is_apart }
    }

    /// Ends the element at hand, if there is one, and begins another.
    #[inline(always)]
    pub(super) fn next_in_set(&mut self, set: &mut Sorter) {
        self.out_of_line(|writer| writer.put_head(set));
        self.watch_at = Slot::of(set.last + WORD);
    }

    #[inline(never)]
    fn put_head(&mut self, set: &mut Sorter) {
        let stop = self.position();
        self.put(0, self.used.wrapping_neg() % 8);
        self.flush();
        if set.last != usize::MAX {
            self.out.put(set.last, &stop.to_ne_bytes());
        }
        self.out.put(self.pos + WORD, &Watch::WAITING.0.to_ne_bytes());
        (set.last, self.pos) = (self.pos, self.pos + HEAD);
    }

    /// Moves the elements into the message in their order, and calls `before` ahead of each.
    #[inline(never)]
    pub(super) fn end_set(&mut self, mut set: Sorter, before: &mut dyn FnMut(&mut Self)) {
        self.put_head(&mut set);
        let all = self.out.bytes().get(set.first..set.last).unwrap_or(&[]).to_vec();
        if set.is_apart {
            self.out.unpark();
        }
        let (mut elements, mut head, offset) = (Vec::new(), 0, 8 * (set.first - self.out.start));
        while let Some(([stop, watch, ..], _)) = all.get(head..).map(<[u8]>::as_chunks) {
            let [stop, watch] = [stop, watch].map(|octets| usize::from_ne_bytes(*octets));
            let padding = Watch(watch).padding();
            let padding = if padding == usize::MAX { padding } else { padding - offset };
            elements.push(Element { start: 8 * (head + HEAD), padding, stop: stop - offset });
            head = (stop - offset).div_ceil(8);
        }
        elements.sort_unstable_by_key(|it| &all[it.start / 8..it.stop.div_ceil(8)]);
        self.restore(set.message);
        for element in elements {
            before(self);
            let [(start, stop), (later, end)] = element.halves();
            self.put_bits(&all, start, stop);
            if element.padding != usize::MAX {
                self.align();
                self.put_bits(&all, later, end);
            }
        }
        crate::wipe::free(all, self.out.has_secret());
    }
}

/// X.691 16.3: named bits have the least size that holds them and that the type allows.
#[inline(never)]
pub(super) fn check_named_bits(
    found: &RawContents<'_, '_>,
    c: &Constraints<'_>,
    len: usize,
) -> Step {
    let (mut passed, mut needed) = (0, 0);
    found.stream(|piece: &[u8]| {
        if let Some(last) = piece.iter().rposition(|octet| *octet != 0) {
            needed = 8 * (passed + last + 1) - piece[last].trailing_zeros() as usize;
        }
        passed += piece.len();
    });
    if len != c.least_size_from(needed).unwrap_or(needed) {
        let text = "named bits do not have the least size that holds them";
        found.cx.tolerate(Allow::TRAILING_ZEROS, ErrorKind::NotCanonical, text, found.at)?;
    }
    Ok(())
}
