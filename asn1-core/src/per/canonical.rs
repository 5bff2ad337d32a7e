//! What CANONICAL-PER adds: the order of a SET OF (X.691 22.1), and a decoder that refuses every
//! form that the encoder does not write.
//!
//! Elements are compared as each would be encoded on its own. In the aligned variant that differs
//! from its bits in the message only in the first padding, so a [`Watch`] finds where that is.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::bit_reader::Window;
use super::bit_writer::{BitWriter, Cursor};
use crate::allow::Allow;
use crate::codec::{Backend, Call, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::Constraints;

#[cfg(feature = "alloc")]
pub type Reader<'c, 'de, R> = super::Reader<'c, 'de, R, 1>;
#[cfg(feature = "alloc")]
pub type Writer<'o, 'b, R> = super::Writer<'o, 'b, R, 1>;

/// A copy of [`Call::padding_gate`] and [`Call::padding_at`].
#[derive(Clone, Copy)]
pub(super) struct Watch {
    gate: u32,
    at: usize,
}

impl Watch {
    const OFF: Self = Self { gate: 0, at: usize::MAX };
    const ON: Self = Self { gate: 1, at: usize::MAX };

    /// Puts this in place of the call's, and gives that.
    #[inline(always)]
    fn swap(self, call: &Call) -> Self {
        Self { gate: call.padding_gate.replace(self.gate), at: call.padding_at.replace(self.at) }
    }
}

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

    /// Begins an element.
    #[inline(always)]
    pub(super) fn begin(self, call: &Call, pos: usize) -> Self {
        Self { last: pos, outer: Watch::ON.swap(call), ..self }
    }

    /// Checks the element that ends at `stop`, if one has begun.
    #[inline(never)]
    pub(super) fn end(self, call: &Call, window: Window<'_>, stop: usize) -> Step<Self> {
        if self.last == usize::MAX {
            return Ok(self);
        }
        let padding = self.outer.swap(call).at;
        if padding != usize::MAX {
            call.note_padding(padding);
        }
        let last = Element { start: self.last, padding, stop };
        if self.previous.octets(window).cmp(last.octets(window)) == Ordering::Greater {
            let text = "the elements of the SET OF are not sorted";
            call.tolerate(Allow::UNSORTED_SETS, ErrorKind::NotCanonical, text, last.start)?;
        }
        Ok(Self { previous: last, ..Self::NONE })
    }
}

/// The room before each element for its [`Element::padding`] and [`Element::stop`].
const HEAD: usize = 2 * size_of::<usize>();

/// A SET OF that is being written. Each element is first encoded on its own, after the message so far.
#[derive(Clone, Copy)]
pub struct Sorter {
    /// Where the message goes on.
    message: Cursor,
    outer: Watch,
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
        Sorter { message, outer: Watch::OFF.swap(self.out), first, last: usize::MAX, is_apart }
    }

    /// Ends the element at hand, if there is one, and begins another.
    #[inline(never)]
    pub(super) fn next_in_set(&mut self, set: &mut Sorter) {
        let (padding, stop) = (Watch::ON.swap(self.out).at, self.position());
        self.put(0, self.used.wrapping_neg() % 8);
        self.flush();
        if set.last != usize::MAX {
            self.out.put(set.last, [padding, stop].map(usize::to_ne_bytes).as_flattened());
        }
        (set.last, self.pos) = (self.pos, self.pos + HEAD);
    }

    /// Moves the elements into the message in their order, and calls `before` ahead of each.
    #[inline(never)]
    pub(super) fn end_set(&mut self, mut set: Sorter, before: &mut dyn FnMut(&mut Self)) {
        self.next_in_set(&mut set);
        let all = self.out.bytes().get(set.first..set.last).unwrap_or(&[]).to_vec();
        if set.is_apart {
            self.out.unpark();
        }
        let (mut elements, mut head, offset) = (Vec::new(), 0, 8 * (set.first - self.out.start));
        while let Some(([padding, stop, ..], _)) = all.get(head..).map(<[u8]>::as_chunks) {
            let [padding, stop] = [padding, stop].map(|octets| usize::from_ne_bytes(*octets));
            let padding = if padding == usize::MAX { padding } else { padding - offset };
            elements.push(Element { start: 8 * (head + HEAD), padding, stop: stop - offset });
            head = (stop - offset).div_ceil(8);
        }
        elements.sort_unstable_by_key(|it| &all[it.start / 8..it.stop.div_ceil(8)]);
        set.outer.swap(self.out);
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
        crate::wipe::free(all, self.out.secrets() > 0);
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
