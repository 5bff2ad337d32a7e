//! The one sink of every encoder: a slice, a growing `Vec`, or nothing but a count.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Deref;

use super::{Call, RuleId};
use crate::options::Options;
use crate::wipe;

/// Safe code can only store into initialised bytes. Zeroing this few is a handful of instructions,
/// and enough for most small messages.
#[cfg(feature = "alloc")]
const FIRST: usize = 80;

/// The same for a value that is large in memory, and so likely to need more.
#[cfg(feature = "alloc")]
const MORE: usize = 256;

/// Both variants keep their pointer and length in the same place, so reading them is no branch.
enum Buffer<'b> {
    Fixed(&'b mut [u8]),
    #[cfg(feature = "alloc")]
    Growing(Vec<u8>),
}

/// One encoding call.
///
/// Writing never fails. What does not fit a fixed buffer is dropped while the encoder's position
/// moves on, so that the end of the call knows the length that was needed.
pub struct Output<'b> {
    call: Call,
    buffer: Buffer<'b>,
    /// Where the message starts in the buffer.
    pub start: usize,
    /// The fixed buffer, between [`Self::park`] and [`Self::unpark`].
    #[cfg(feature = "alloc")]
    parked: Option<&'b mut [u8]>,
}

impl<'b> Output<'b> {
    #[inline(always)]
    fn of(call: Call, buffer: Buffer<'b>, start: usize) -> Self {
        Self {
            call,
            buffer,
            start,
            #[cfg(feature = "alloc")]
            parked: None,
        }
    }

    /// Writes to `buffer`, and touches the heap only for [`Self::begin_scratch`] and [`Self::park`].
    #[inline(always)]
    pub fn fixed(options: &Options, rules: RuleId, buffer: &'b mut [u8]) -> Self {
        let call = Call::new(&options.for_encoding(rules), false, rules);
        Self::of(call, Buffer::Fixed(buffer), 0)
    }

    /// Writes to `buffer` for a caller that can come back with a larger one. An encoder may then
    /// finish past the end of it to ask for room to work in.
    #[cfg(any(feature = "bytes", feature = "std"))]
    #[inline(always)]
    pub fn trial(options: &Options, rules: RuleId, buffer: &'b mut [u8]) -> Self {
        let call = Call::new(&options.for_encoding(rules), true, rules);
        Self::of(call, Buffer::Fixed(buffer), 0)
    }

    /// Appends to `buffer`, which [`Self::take_vec`] gives back. The value may be `large` in memory.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn growing(options: &Options, rules: RuleId, mut buffer: Vec<u8>, large: bool) -> Self {
        let start = buffer.len();
        if large && buffer.capacity() - start >= MORE {
            buffer.extend_from_slice(&[0; MORE]);
        } else if buffer.capacity() - start >= FIRST {
            buffer.extend_from_slice(&[0; FIRST]);
        }
        let call = Call::new(&options.for_encoding(rules), true, rules);
        Self::of(call, Buffer::Growing(buffer), start)
    }

    /// The buffer of [`Self::growing`], cut at `end`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn take_vec(&mut self, end: usize) -> Vec<u8> {
        self.wipe_from(end);
        match core::mem::replace(&mut self.buffer, Buffer::Fixed(&mut [])) {
            Buffer::Growing(mut buffer) => {
                buffer.truncate(end);
                buffer
            }
            Buffer::Fixed(_) => Vec::new(),
        }
    }

    /// Puts kept contents at `at` with their `unused` bits zero, and notes those for the string.
    pub fn put_contents(&mut self, at: usize, bytes: &[u8], unused: u8) {
        self.put(at, bytes);
        if let Some(last) = bytes.last() {
            self.patch(at + bytes.len() - 1, last & (0xff << (unused % 8)));
        }
        self.shortfall.set(super::Shortfall::of(unused));
    }

    /// Wipes the buffer from `at` on if a secret was written: sorting and moving leave copies past
    /// the end of a message.
    #[inline(always)]
    pub fn wipe_from(&mut self, at: usize) {
        if self.has_secret() {
            // An error has ended the call while it was parked.
            #[cfg(feature = "alloc")]
            self.unpark();
            wipe::bytes(self.bytes().get_mut(at..).unwrap_or_default());
        }
    }

    /// Makes a call that only counts store what comes next, from position 0 and until
    /// [`Self::end_scratch`], for a check that must read it. `false` if the call stores anyway, or
    /// there is no heap.
    #[inline]
    pub fn begin_scratch(&mut self) -> bool {
        #[cfg(feature = "alloc")]
        if let Buffer::Fixed([]) = self.buffer {
            self.buffer = Buffer::Growing(Vec::new());
            return true;
        }
        false
    }

    /// Sets a fixed buffer aside, and writes to the heap from position 0. `false` if the buffer grows anyway.
    #[cfg(feature = "alloc")]
    pub fn park(&mut self) -> bool {
        let Buffer::Fixed(fixed) = &mut self.buffer else { return false };
        self.parked = Some(core::mem::take(fixed));
        self.buffer = Buffer::Growing(Vec::new());
        true
    }

    /// Goes back to the buffer that was set aside, if there is one.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn unpark(&mut self) {
        if let Some(fixed) = self.parked.take()
            && let Buffer::Growing(heap) =
                core::mem::replace(&mut self.buffer, Buffer::Fixed(fixed))
        {
            wipe::free(heap, self.has_secret());
        }
    }

    /// Goes back to counting.
    #[inline]
    pub fn end_scratch(&mut self) {
        self.wipe_from(0);
        self.buffer = Buffer::Fixed(&mut []);
    }

    /// All that can be written to without growing.
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        match &mut self.buffer {
            Buffer::Fixed(bytes) => bytes,
            #[cfg(feature = "alloc")]
            Buffer::Growing(bytes) => bytes,
        }
    }

    /// The bytes `start..end`, or `None` if a fixed buffer does not reach that far.
    #[inline(always)]
    pub fn room(&mut self, start: usize, end: usize) -> Option<&mut [u8]> {
        if end > self.bytes().len() {
            self.grow(end);
        }
        self.bytes().get_mut(start..end)
    }

    /// The `N` bytes from `at` on, if they can be written to without growing.
    #[inline(always)]
    pub fn ahead<const N: usize>(&mut self, at: usize) -> Option<&mut [u8; N]> {
        self.bytes().get_mut(at..)?.first_chunk_mut()
    }

    #[cold]
    #[inline(never)]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    fn grow(&mut self, end: usize) {
        #[cfg(feature = "alloc")]
        if let Buffer::Growing(buffer) = &mut self.buffer {
            // Zero in proportion to the message, not to the buffer, which may be far larger,
            // and no more than stays in the cache until it is written.
            let ahead = (end - self.start).clamp(2048, 1 << 15);
            // A buffer that must grow anyway gets the room that the next call starts with.
            let room = if end > buffer.capacity() { self.start + FIRST } else { buffer.capacity() };
            let len = room.min(end.saturating_add(ahead)).max(end);
            if wipe::ENABLED && len > buffer.capacity() {
                // The caller's buffer may hold the secrets of other calls, also in its spare part.
                if self.call.has_secret() || self.start > 0 {
                    wipe::reserve(buffer, len - buffer.len());
                } else {
                    wipe::spare(buffer);
                }
            }
            buffer.extend(core::iter::repeat_n(0, len.saturating_sub(buffer.len())));
        }
    }

    /// Writes `bytes` at `at`.
    #[inline(always)]
    pub fn put(&mut self, at: usize, bytes: &[u8]) {
        if let Some(room) = self.room(at, at.wrapping_add(bytes.len())) {
            room.copy_from_slice(bytes);
        }
    }

    /// Writes the first `len` bytes of `word`, most significant first, at `at`.
    ///
    /// Where there is room all eight are stored, which is faster than a copy of varying length.
    #[inline(always)]
    pub fn put_word(&mut self, at: usize, word: u64, len: usize) {
        match self.bytes().get_mut(at..at.wrapping_add(8)) {
            Some(room) => room.copy_from_slice(&word.to_be_bytes()),
            None => self.put_word_exactly(at, word, len),
        }
    }

    /// The same, storing only those bytes.
    #[cold]
    #[inline(never)]
    fn put_word_exactly(&mut self, at: usize, word: u64, len: usize) {
        self.put(at, &word.to_be_bytes()[..len.min(8)]);
    }

    /// Overwrites one byte that was written before.
    #[inline(always)]
    pub fn patch(&mut self, at: usize, byte: u8) {
        if let Some(old) = self.bytes().get_mut(at) {
            *old = byte;
        }
    }

    /// Moves the bytes `start..end` up by `by`, to make room for a longer length.
    #[inline]
    pub fn shift(&mut self, start: usize, end: usize, by: usize) {
        if let Some(room) = self.room(start, end.wrapping_add(by)) {
            room.copy_within(..end - start, by);
        }
    }
}

impl Deref for Output<'_> {
    type Target = Call;

    #[inline(always)]
    fn deref(&self) -> &Call {
        &self.call
    }
}
