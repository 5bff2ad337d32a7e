//! Writes bit-fields, through an accumulator.

use super::bit_reader::{Window, mask};
use super::watch::Watch;
use crate::codec::{Backend, Output, Slot};

/// The most bits in the accumulator: a multiple of 8, so that aligning never overfills it.
const ROOM: u32 = 56;
/// The most bits of one [`BitWriter::put`].
pub(super) const MOST: u32 = 48;

pub(super) struct BitWriter<'o, 'b, R: Backend> {
    pub out: &'o mut Output<'b>,
    /// The octet of the buffer at which the accumulator starts.
    pub pos: usize,
    /// Its low `used` bits are still to be stored. Those above them mean nothing.
    pub acc: u64,
    pub used: u32,
    /// Where in the buffer the [`Watch`] of the element at hand is, or 0 outside every SET OF. With
    /// the watch there, code that runs out of line need not give it back.
    pub watch_at: R::Watch,
}

/// The state of a [`BitWriter`], in two words so that it is passed and returned in registers.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub(super) pos: usize,
    pending: u64,
}

impl Cursor {
    #[inline(always)]
    pub(super) fn used(self) -> u32 {
        self.pending as u32 & 63
    }
}

#[inline]
fn store(out: &mut Output<'_>, pos: usize, acc: u64, used: u32) {
    out.put_word(pos, acc.wrapping_shl(used.wrapping_neg()), used.div_ceil(8) as usize);
}

/// [`store`] before a few bits, which seldom fill the accumulator and are most of the puts.
#[inline(never)]
fn spill(out: &mut Output<'_>, pos: usize, acc: u64, used: u32) {
    store(out, pos, acc, used);
}

#[inline(never)]
fn run<'b, R: Backend>(
    out: &mut Output<'b>,
    cursor: Cursor,
    watch_at: R::Watch,
    work: impl FnOnce(&mut BitWriter<'_, 'b, R>),
) -> Cursor {
    let mut writer = BitWriter { watch_at, ..BitWriter::new(out) };
    writer.restore(cursor);
    work(&mut writer);
    writer.cursor()
}

impl<'o, 'b, R: Backend> BitWriter<'o, 'b, R> {
    pub const ALIGNED: bool = R::ID.is_aligned();

    #[inline(always)]
    pub fn new(out: &'o mut Output<'b>) -> Self {
        Self { pos: out.start, acc: 0, used: 0, out, watch_at: Slot::of(0) }
    }

    #[inline(always)]
    pub fn cursor(&self) -> Cursor {
        Cursor { pos: self.pos, pending: self.acc << 6 | u64::from(self.used) }
    }

    #[inline(always)]
    pub fn restore(&mut self, cursor: Cursor) {
        (self.pos, self.acc, self.used) = (cursor.pos, cursor.pending >> 6, cursor.used());
    }

    /// Does `work` out of line, on a copy of the state.
    #[inline(always)]
    pub fn out_of_line(&mut self, work: impl FnOnce(&mut BitWriter<'_, 'b, R>)) {
        let cursor = self.cursor();
        let cursor = run(self.out, cursor, self.watch_at, work);
        self.restore(cursor);
    }

    /// The bits of the message so far.
    #[inline(always)]
    pub fn position(&self) -> usize {
        (self.pos - self.out.start).wrapping_mul(8).wrapping_add(self.used as usize)
    }

    /// Stores all that is pending. The bits of an incomplete octet also stay in the accumulator.
    #[inline(always)]
    pub fn flush(&mut self) {
        store(self.out, self.pos, self.acc, self.used);
        self.pos += self.used as usize / 8;
        self.used %= 8;
    }

    /// Stores the last bits of a message, and gives where it ends. X.691 11.1: it is padded to whole
    /// octets, at least one.
    #[inline(always)]
    pub fn finish(self) -> usize {
        let (acc, used) = if self.position() == 0 { (0, 8) } else { (self.acc, self.used) };
        store(self.out, self.pos, acc, used);
        self.pos + used.div_ceil(8) as usize
    }

    /// Writes `value`, which fits `bits`, which are at most [`MOST`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, value: u64, bits: u32) {
        debug_assert!(bits <= MOST && value <= mask(bits));
        if self.used > ROOM - bits {
            let store = if bits < 8 { spill } else { store };
            store(self.out, self.pos, self.acc, self.used);
            (self.pos, self.used) = (self.pos + self.used as usize / 8, self.used % 8);
        }
        self.acc = self.acc << bits | value;
        self.used += bits;
    }

    /// The same for up to 64 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put_long(&mut self, value: u64, bits: u32) {
        if bits <= MOST {
            self.put(value, bits);
        } else {
            self.out_of_line(move |writer| {
                writer.put(value >> 32, bits - 32);
                writer.put(value & mask(32), 32);
            });
        }
    }

    /// Pads to an octet boundary, in the aligned variant.
    #[inline(always)]
    pub fn align(&mut self) {
        if Self::ALIGNED {
            if const { R::ID.is_canonical() } && self.watch_at.get() != 0 {
                let at = self.position();
                self.change_watch(|watch| watch.noting(at));
            }
            self.acc <<= self.used.wrapping_neg() % 8;
            self.used = (self.used + 7) & !7;
        }
    }

    /// Whether what comes next may yet be moved to another place within an octet, by sorting.
    #[inline(always)]
    pub fn may_move(&mut self) -> bool {
        self.change_watch(|watch| watch) == Watch::WAITING
    }

    /// Changes the watch of the element at hand, if there is one, and gives it.
    #[inline(always)]
    pub fn change_watch(&mut self, change: impl FnOnce(Watch) -> Watch) -> Watch {
        #[cold]
        #[inline(never)]
        fn in_buffer(
            out: &mut Output<'_>,
            at: usize,
            change: impl FnOnce(Watch) -> Watch,
        ) -> Watch {
            let Some(stored) = out.ahead(at) else { return Watch::OFF };
            let watch = change(Watch(usize::from_ne_bytes(*stored)));
            *stored = watch.0.to_ne_bytes();
            watch
        }
        match self.watch_at.get() {
            0 => Watch::OFF,
            at => in_buffer(self.out, at, change),
        }
    }

    /// Writes whole octets, from whichever bit comes next.
    #[inline]
    pub fn put_octets(&mut self, octets: &[u8]) {
        self.flush();
        if self.used == 0 {
            self.out.put(self.pos, octets);
        } else if let Some(room) = self.out.room(self.pos, self.pos.wrapping_add(octets.len())) {
            self.acc = copy_shifted(room, octets, self.acc, self.used);
        }
        self.pos += octets.len();
    }

    /// Writes the bits `start..stop` of `octets`.
    pub fn put_bits(&mut self, octets: &[u8], mut start: usize, stop: usize) {
        let window = Window::new(octets);
        while start < stop {
            let bits = (stop - start).min(MOST as usize);
            start += bits;
            self.put(window.before(start, bits as u32), bits as u32);
        }
    }

    /// Replaces `bits` that are stored `skip` bits into the octet at `pos`.
    pub fn overwrite(&mut self, pos: usize, skip: u32, value: u64, bits: u32) {
        let placed = |word: u64| word.wrapping_shl(64 - skip - bits).to_be_bytes();
        let (values, masks) = (placed(value & mask(bits)), placed(mask(bits)));
        let room = self.out.room(pos, pos + (skip + bits).div_ceil(8) as usize);
        for ((octet, value), mask) in room.unwrap_or(&mut []).iter_mut().zip(values).zip(masks) {
            *octet = *octet & !mask | value;
        }
    }

    /// Goes on after stored bits that end `used` bits into the octet at `pos`.
    pub fn seek(&mut self, pos: usize, used: u32) {
        let octet = self.out.bytes().get(pos).copied().unwrap_or(0);
        (self.pos, self.acc, self.used) = (pos, u64::from(octet) >> (8 - used), used);
    }
}

/// Fills `room` with the low `phase` bits of `carry` and then `octets`, and gives what is left.
fn copy_shifted(room: &mut [u8], octets: &[u8], mut carry: u64, phase: u32) -> u64 {
    let shift = |target: &mut [u8; 8], source: &[u8; 8], carry: u64| {
        let word = u64::from_be_bytes(*source);
        *target = (carry << (64 - phase) | word >> phase).to_be_bytes();
        word
    };
    if let Some(([.., before], last)) = octets.split_last_chunk() {
        for (target, source) in room.as_chunks_mut().0.iter_mut().zip(octets.as_chunks().0) {
            carry = shift(target, source, carry);
        }
        // A last word that overlaps the others saves a loop of unforeseeable length.
        return room.last_chunk_mut().map_or(carry, |end| shift(end, last, (*before).into()));
    }
    for (target, octet) in room.iter_mut().zip(octets) {
        carry = carry << 8 | u64::from(*octet);
        *target = (carry >> phase) as u8;
    }
    carry
}
