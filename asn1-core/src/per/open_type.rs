//! Writes the encodings that hold a whole other one: open types (X.691 11.2), and strings with a
//! contents constraint. The contents are written first, and moved in place once their length is
//! known.

use super::bit_reader::is_tuned;
use super::bit_writer::{BitWriter, Cursor};
use super::length::Length;
use super::watch::Watch;
use crate::codec::{Backend, Shortfall, Step};
use crate::spec::{Constraints, Kind};

/// The bits of an item of a string with these constraints.
#[inline(always)]
pub(super) fn item_width(c: &Constraints<'_>) -> u32 {
    if c.kind == Kind::Bits { 1 } else { 8 }
}

/// The determinants of `total` items.
fn determinants(total: usize) -> impl Iterator<Item = Length> {
    let mut left = Some(total);
    core::iter::from_fn(move || {
        let length = Length::next(left?);
        left = left.filter(|_| length.more).map(|left| left - length.count);
        Some(length)
    })
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// Sets an octet aside for a length, and gives where the contents start.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_open(&mut self) -> Cursor {
        self.align();
        self.put(0, 8);
        self.cursor()
    }

    #[inline(always)]
    pub fn end_open(&mut self, start: Cursor) {
        self.out_of_line(move |writer| {
            let (first, phase) = (start.pos + start.used() as usize / 8, start.used() % 8);
            if const { Self::ALIGNED && is_tuned::<R>() } && writer.end_short_open(first) {
                return;
            }
            let octets = writer.complete(first, phase);
            if octets < 128 {
                // The spare octet is zeros.
                let [high, low] = ((octets as u16) << (8 - phase)).to_be_bytes();
                if let Some([one, two]) = writer.out.ahead(first - 1) {
                    (*one, *two) = (*one | high, *two | low);
                }
            } else {
                writer.insert_lengths(first, octets, 8);
            }
        });
    }

    /// In the aligned variant, ends contents of 1 to 127 octets from the octet `first` on, without
    /// storing what is pending. Gives `false` for any others.
    #[inline(always)]
    fn end_short_open(&mut self, first: usize) -> bool {
        self.align();
        let octets = self.pos + self.used as usize / 8 - first;
        if !(1..128).contains(&octets) {
            return false;
        }
        if self.pos < first {
            self.acc |= (octets as u64) << (8 * octets);
        } else {
            self.out.patch(first - 1, octets as u8);
        }
        true
    }

    /// X.691 11.1: pads what was written from bit `phase` of the octet `first` to whole octets, at
    /// least one. Stores it, and gives their number.
    #[inline(always)]
    pub fn complete(&mut self, first: usize, phase: u32) -> usize {
        let empty = self.used % 8 == phase && self.pos + self.used as usize / 8 == first;
        self.put(0, if empty { 8 } else { phase.wrapping_sub(self.used) % 8 });
        self.flush();
        self.pos - first
    }

    /// Gives their determinants to `total` items of `width` bits, which are stored from the octet
    /// `first` up to the position, after one spare octet.
    #[inline(never)]
    fn insert_lengths(&mut self, first: usize, total: usize, width: u32) {
        let phase = self.used.wrapping_sub((total as u32).wrapping_mul(width)) % 8;
        let extra =
            determinants(total).map(|length| length.code().1 as usize / 8).sum::<usize>() - 1;
        let (end, used) = (self.pos + extra, self.used);
        let stop = end + usize::from(used > 0);
        self.out.shift(first, stop - extra, extra);
        // Everything moves by whole octets, so each fragment keeps its phase.
        let (mut source, mut target) = (first + extra, first - 1);
        for length in determinants(total) {
            let ((code, bits), octets) = (length.code(), length.count * width as usize / 8);
            let contents = target + bits as usize / 8;
            if contents < source
                && let Some(room) = self.out.room(contents, stop.min(source + octets + 1))
            {
                room.copy_within(source - contents.., 0);
            }
            self.overwrite(target, phase, code, bits);
            (source, target) = (source + octets, contents + octets);
        }
        self.seek(end, used);
    }

    /// Starts a contained message at the octet at hand, whose bits so far the cursor keeps.
    pub fn begin_containing(&mut self) -> Cursor {
        self.flush();
        self.change_watch(Watch::entering);
        let outer = self.cursor();
        self.used = 0;
        outer
    }

    /// Puts what the constraint asks for between the bits of `outer` and the contained message.
    pub fn end_containing(&mut self, c: &Constraints<'_>, outer: Cursor) -> Step {
        let (first, width) = (outer.pos, item_width(c));
        let unused = self.out.take_unused(width == 1, R::ID, self.position())?;
        if !Shortfall::is_encoding(R::ID, unused) {
            // A plain string has no padding.
            self.flush();
        } else if Self::ALIGNED || width == 8 {
            self.complete(first, 0);
        } else {
            // X.691 11.1.3.2: a BIT STRING holds an unaligned encoding without padding.
            self.put(0, (self.pos == first && self.used == 0).into());
            self.flush();
        }
        let (octets, odd) = (self.pos - first, self.used);
        let size = octets.saturating_mul(8 / width as usize).saturating_add(odd as usize);
        self.restore(outer);
        self.change_watch(Watch::leaving);
        self.out.check_size(c, size, self.position())?;

        // These few bits fit the accumulator, so nothing is stored over the contents.
        let bounded = self.bounded_size(c, size, width);
        if !bounded {
            self.begin_open();
        }
        let (header, bits) = (self.acc, self.used);
        let (skip, phase) = (bits as usize / 8, bits % 8);
        let end = first + octets + (bits + odd) as usize / 8;
        let used = (bits + odd) % 8;
        if let Some(room) = self.out.room(first, end + usize::from(used > 0)) {
            room.copy_within(..octets + usize::from(odd > 0), skip);
            let mut carry = 0u16;
            for octet in room.iter_mut().skip(skip).take_while(|_| phase > 0) {
                carry = carry << 8 | u16::from(*octet);
                *octet = (carry >> phase) as u8;
            }
        }
        self.overwrite(first, 0, header, bits);
        self.seek(end, used);
        if !bounded {
            self.insert_lengths(first + skip, size, width);
        }
        Ok(())
    }
}
