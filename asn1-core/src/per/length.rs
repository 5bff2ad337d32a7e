//! Length determinants, and the fragments of 16K items and more (X.691 11.9).

use core::ops::Range;

use super::bit_reader::{BitReader, not_canonical};
use super::bit_writer::BitWriter;
use super::integer::{IS_ROOT, NOT_ROOT};
use crate::allow::Allow;
use crate::codec::{Backend, Call, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind};

const FRAGMENT: usize = 16384;

/// What one length determinant says.
#[derive(Clone, Copy, Default)]
pub struct Length {
    pub(super) count: usize,
    /// Whether another determinant follows these items.
    pub(super) more: bool,
    claim: Claim,
}

/// What an extension bit has said of all the items together, if that is still to be checked.
#[derive(Clone, Copy, Default, PartialEq)]
enum Claim {
    #[default]
    None,
    /// They are a size of the root.
    Root,
    /// They are not. Only canonical PER checks that.
    Beyond,
}

impl Length {
    #[inline(always)]
    pub(super) const fn whole(count: usize) -> Self {
        Self { count, more: false, claim: Claim::None }
    }

    /// Whether the items are still to be checked to be a size of the root.
    #[inline(always)]
    pub(super) fn is_rooted(self) -> bool {
        self.claim == Claim::Root
    }

    /// The next determinant when `left` items are still to be written.
    #[inline(always)]
    pub(super) fn next(left: usize) -> Self {
        if left < FRAGMENT {
            Self::whole(left)
        } else {
            Self { more: true, ..Self::whole((left / FRAGMENT).min(4) * FRAGMENT) }
        }
    }

    /// X.691 11.9.3.6 to 11.9.3.8: its code, and the bits of that.
    #[inline(always)]
    pub(super) fn code(self) -> (u64, u32) {
        match self.count {
            count if self.more => ((0xc0 | (count / FRAGMENT)) as u64, 8),
            count @ 0..128 => (count as u64, 8),
            count => (0x8000 | count as u64, 16),
        }
    }

    /// Checks the `total` of which this was the first determinant.
    #[inline(always)]
    pub(super) fn check<R: Backend>(
        self,
        call: &Call,
        c: &Constraints<'_>,
        total: usize,
        at: usize,
    ) -> Step {
        if R::ID.is_canonical() && self.claim == Claim::Beyond && c.is_root_size(total) {
            return Err(not_canonical(call, IS_ROOT, at));
        }
        if self.is_rooted() && !c.is_root_size(total) {
            call.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, NOT_ROOT, at)?;
        }
        Ok(())
    }
}

/// X.691 11.9.3.3: whether a size of the root is sent as a constrained number.
#[inline(always)]
fn is_bounded(c: &Constraints<'_>) -> bool {
    c.exact && c.min.wrapping_add(c.span) < 0x10000
}

/// Whether a size can be sent in fragments.
#[inline(always)]
pub(super) fn may_fragment(c: &Constraints<'_>) -> bool {
    c.extensible || !is_bounded(c)
}

/// X.691 16.9 to 16.11, 17.6 to 17.8, 30.5.6 and 30.5.7: whether a string of a bounded size, with
/// items of `width` bits, is aligned. A list has a `width` of 0, and never is.
#[inline(always)]
pub(super) fn is_aligned(c: &Constraints<'_>, width: u32) -> bool {
    let most = c.min.wrapping_add(c.span) * u64::from(width);
    if c.span == 0 {
        most > 16
    } else if matches!(c.kind, Kind::Text) && c.charset.multiplier().is_some() {
        most >= 16
    } else {
        width > 0
    }
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// An unconstrained determinant for as many of `left` items as it can count.
    #[inline]
    pub fn length(&mut self, left: usize) -> Length {
        let length = Length::next(left);
        let (code, bits) = length.code();
        self.align();
        self.put(code, bits);
        length
    }

    /// What the constraint puts before `len` items of `width` bits. Says whether that is all, or
    /// an unconstrained determinant has to follow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bounded_size(&mut self, c: &Constraints<'_>, len: usize, width: u32) -> bool {
        let root = !c.extensible || c.is_root_size(len);
        if c.extensible {
            self.put((!root).into(), 1);
        }
        if !root || !is_bounded(c) {
            return false;
        }
        self.constrained((len as u64).wrapping_sub(c.min), c.span & 0xffff);
        // X.691 11.9.3.3, note 2: nothing is padded for an empty field.
        if is_aligned(c, width) && len > 0 {
            self.align();
        }
        true
    }

    /// A string of `len` items of `width` bits, each range of which `items` writes.
    #[inline]
    pub fn string(
        &mut self,
        c: &Constraints<'_>,
        len: usize,
        width: u32,
        mut items: impl FnMut(&mut Self, Range<usize>),
    ) {
        let (bounded, mut done) = (self.bounded_size(c, len, width), 0);
        loop {
            let length = if bounded { Length::whole(len) } else { self.length(len - done) };
            items(self, done..done + length.count);
            done += length.count;
            if !length.more {
                return;
            }
        }
    }
}

impl<R: Backend> BitReader<'_, '_, R> {
    /// An unconstrained determinant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn length(&mut self) -> Step<Length> {
        match self.aligned(8)? as usize {
            count @ 0..128 => Ok(Length::whole(count)),
            first => self.out_of_line(move |reader| reader.long_length(first)),
        }
    }

    fn long_length(&mut self, first: usize) -> Step<Length> {
        match first {
            ..=0xbf => {
                let count = (first & 0x3f) << 8 | self.bits(8)? as usize;
                self.refuse_if(count < 128, "a length below 128 has two octets", self.pos - 16)?;
                Ok(Length::whole(count))
            }
            0xc1..=0xc4 => Ok(Length::next((first & 7) * FRAGMENT)),
            _ => Err(self.malformed("a fragment is not 1 to 4 times 16K items", self.pos - 8)),
        }
    }

    /// The first determinant of an open type, which X.691 11.1 never leaves empty.
    #[inline]
    pub fn open_length(&mut self) -> Step<Length> {
        let length = self.length()?;
        if length.count == 0 {
            self.cx.tolerate(
                Allow::EMPTY_VALUES,
                ErrorKind::Malformed,
                "an open type has no octets",
                self.pos - 8,
            )?;
        }
        Ok(length)
    }

    /// Where the contents of an open type start and stop, if it has 1 to 127 octets that are all
    /// there. Any other is left to [`Self::open_length`].
    #[inline(always)]
    pub fn short_open(mut self) -> Option<(usize, usize)> {
        if !self.has_plain_padding() {
            return None;
        }
        self.pos = if Self::ALIGNED { (self.pos + 7) & !7 } else { self.pos };
        let start = self.pos + 8;
        let count = match Self::ALIGNED {
            true => *self.window.bytes.get(self.pos / 8)?,
            false => self.window.before(start, 8) as u8,
        };
        let stop = start + 8 * usize::from(count);
        ((1..128).contains(&count) && stop <= self.end).then_some((start, stop))
    }

    /// All that comes before the first of some items of `width` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn size(&mut self, c: &Constraints<'_>, width: u32) -> Step<Length> {
        if !R::COMPACT {
            return self.inlined_size(c, width);
        }
        // Field by field: a wide load of the narrow stores just made would stall.
        match self.compact_size(c, width) {
            Ok(Length { count, more, claim }) => Ok(Length { count, more, claim }),
            Err(fail) => Err(fail),
        }
    }

    #[inline(never)]
    fn compact_size(&mut self, c: &Constraints<'_>, width: u32) -> Step<Length> {
        self.inlined_size(c, width)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inlined_size(&mut self, c: &Constraints<'_>, width: u32) -> Step<Length> {
        let at = self.pos;
        let root = !(c.extensible && self.bit()?);
        if !root || !is_bounded(c) {
            let length = self.length()?;
            self.refuse_if(!root && !length.more && c.is_root_size(length.count), IS_ROOT, at)?;
            let claim = match root {
                true if c.extensible => Claim::Root,
                false if Self::CANONICAL && length.more => Claim::Beyond,
                _ => Claim::None,
            };
            return Ok(Length { claim, ..length });
        }
        let count = (c.min + self.constrained(c.span & 0xffff)?) as usize;
        if !c.is_root_size(count) {
            self.cx.wrong_size(count, at)?;
        }
        if is_aligned(c, width) && count > 0 {
            self.align()?;
        }
        Ok(Length::whole(count))
    }

    /// The determinant after fragments of `total` items. X.691 11.9.3.8.1: each is as large as it can be.
    #[inline(always)]
    fn later_length(&mut self, total: usize) -> Step<Length> {
        let length = self.length()?;
        let is_early = length.more && !total.is_multiple_of(4 * FRAGMENT);
        self.refuse_if(is_early, "a fragment is smaller than it can be", self.pos - 8)
            .map(|()| length)
    }

    /// Passes the items that `length` counts and all further fragments, and gives their number.
    #[inline]
    pub fn pass(&mut self, mut length: Length, width: u32) -> Step<usize> {
        let mut total = 0usize;
        loop {
            self.skip(length.count * width as usize)?;
            total = total.saturating_add(length.count);
            if !length.more {
                return Ok(total);
            }
            length = self.later_length(total)?;
        }
    }

    /// The next determinant of a list that has had `total` elements since `start`.
    pub fn next_fragment(&mut self, start: usize, total: usize) -> Step<Length> {
        let empty = self.pos == start;
        let length = self.later_length(total)?;
        // Elements without bits leave only determinants, so all of those can be added up now.
        // Each element costs a byte or more, and at most twice `total` have been paid for.
        if empty {
            let later = Self::new(self.cx, self.window, self.pos, self.end).pass(length, 0)?;
            if later.saturating_sub(total) > self.cx.memory_left() {
                return Err(self.cx.out_of_memory(start));
            }
        }
        Ok(length)
    }
}
