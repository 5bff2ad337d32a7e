//! The framer, which has no I/O of its own.

use core::fmt;

use super::error::MessagePosition;
use super::gap::Gap;
use super::scan::{FrameLength, Scanner, Stop, cut_short};
use super::{Frame, Framing, StreamError};
use crate::calls::Rules;

/// Takes bytes in pieces of any size, and gives whole messages. [`Framing::framer`] makes one.
///
/// A message that lies within one piece is not copied. Others are gathered in the buffer, in time
/// that is linear in their size.
pub struct Framer<R, B> {
    framing: Framing<R>,
    buffer: B,
    /// How much of the next frame is in the buffer.
    held: usize,
    /// How much must be held before another scan can tell more.
    needed: usize,
    scanner: Scanner,
    gap: Gap,
    place: MessagePosition,
    stop: Option<Stop>,
}

impl<R: Rules> Framing<R> {
    /// A framer that gathers messages in `buffer`.
    ///
    /// A `Vec` grows as bytes arrive. An array or a slice needs no allocator, and lowers
    /// [`max_len`](Self::max_len) to its own length less the prefix.
    ///
    /// # Panics
    ///
    /// If a fixed buffer is shorter than the prefix.
    pub fn framer<B: FrameBuffer>(self, buffer: B) -> Framer<R, B> {
        let room = buffer.room().checked_sub(self.width());
        let room = room.expect("the buffer of a framer must hold at least the length prefix");
        Framer {
            framing: self.max_len(self.max_len.min(room)),
            buffer,
            held: 0,
            needed: 0,
            scanner: Scanner::default(),
            gap: Gap::default(),
            place: MessagePosition::default(),
            stop: None,
        }
    }
}

impl<R: Rules, B: FrameBuffer> Framer<R, B> {
    /// Takes bytes from the front of `input` until a message is whole, and gives it.
    ///
    /// `None` means that all of `input` is taken, so call it until then.
    ///
    /// # Errors
    ///
    /// If the message is too long, or a BER header is malformed. Then the next message cannot be
    /// found, and each call gives the same error until [`Self::reset`].
    #[inline]
    pub fn feed<'a, 'i: 'a>(
        &'a mut self,
        input: &mut &'i [u8],
    ) -> Result<Option<Frame<'a, R>>, StreamError> {
        let Framing { prefix, max_len, .. } = self.framing;
        if let Some(stop) = self.stop {
            return Err(self.halt(stop));
        }
        if self.held == 0 {
            let spacing = self.framing.spacing();
            if !spacing.is_none() {
                *input = &input[self.gap.pass(spacing, &mut self.place.offset, input)..];
            }
            match self.scanner.scan(input, prefix, max_len).map_err(|stop| self.halt(stop))? {
                FrameLength::Whole(len) => {
                    let frame;
                    (frame, *input) = input.split_at(len);
                    let place = self.place.pass(len);
                    return Ok(Some(self.frame(frame, place)));
                }
                FrameLength::Needs(len) => self.needed = len,
            }
        }
        loop {
            let piece;
            (piece, *input) = input.split_at(input.len().min(self.needed - self.held));
            self.buffer.put(self.held, piece);
            self.held += piece.len();
            if self.held < self.needed {
                return Ok(None);
            }
            let scan = self.scanner.scan(&self.buffer.bytes()[..self.held], prefix, max_len);
            match scan.map_err(|stop| self.halt(stop))? {
                FrameLength::Whole(len) => {
                    self.held = 0;
                    let place = self.place.pass(len);
                    return Ok(Some(self.frame(&self.buffer.bytes()[..len], place)));
                }
                FrameLength::Needs(len) => self.needed = len,
            }
        }
    }

    /// Checks that the stream may end here.
    ///
    /// # Errors
    ///
    /// [`Truncated`](crate::ErrorKind::Truncated) inside a message, or the error of [`Self::feed`].
    pub fn finish(&self) -> Result<(), StreamError> {
        match (self.stop, self.held) {
            (Some(stop), _) => Err(self.place.lost(stop.into())),
            (None, 0) => match self.gap.unfinished(self.framing.spacing(), self.place.offset) {
                Some(error) => Err(self.place.lost(error)),
                None => Ok(()),
            },
            (None, held) => {
                Err(self.place.lost(cut_short(held.saturating_sub(self.framing.width()))))
            }
        }
    }

    /// Starts a new stream, as after a pause on a serial line: forgets any error and any part of a
    /// message, and counts from zero.
    pub fn reset(&mut self) {
        (self.held, self.stop) = (0, None);
        (self.scanner, self.gap, self.place) = Default::default();
    }

    #[inline]
    fn frame<'a>(&'a self, frame: &'a [u8], place: MessagePosition) -> Frame<'a, R> {
        Frame { bytes: &frame[self.framing.width()..], place, framing: &self.framing }
    }

    #[cold]
    fn halt(&mut self, stop: Stop) -> StreamError {
        self.stop = Some(stop);
        self.place.lost(stop.into())
    }
}

impl<R, B> fmt::Debug for Framer<R, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framer").field("place", &self.place).finish_non_exhaustive()
    }
}

/// Where a [`Framer`] gathers a message: a `Vec<u8>`, a `[u8; N]` or a `&mut [u8]`, or a `Secret` of
/// or a `&mut` to either of the first two. What it held before is ignored.
pub trait FrameBuffer: sealed::Buffer {}

impl<B: sealed::Buffer> FrameBuffer for B {}

mod sealed {
    pub trait Buffer {
        /// The most that it can ever hold.
        fn room(&self) -> usize {
            self.bytes().len()
        }

        fn bytes(&self) -> &[u8];

        /// Puts `piece` after the first `at` bytes. It fits the room.
        fn put(&mut self, at: usize, piece: &[u8]);
    }

    impl Buffer for [u8] {
        #[inline]
        fn bytes(&self) -> &[u8] {
            self
        }

        #[inline]
        fn put(&mut self, at: usize, piece: &[u8]) {
            match piece {
                // A serial line gives single bytes, for which a call of `memcpy` is dear.
                [byte] => self[at] = *byte,
                _ => self[at..at + piece.len()].copy_from_slice(piece),
            }
        }
    }

    impl<const N: usize> Buffer for [u8; N] {
        #[inline]
        fn bytes(&self) -> &[u8] {
            self
        }

        #[inline]
        fn put(&mut self, at: usize, piece: &[u8]) {
            self.as_mut_slice().put(at, piece);
        }
    }

    impl<B: Buffer + ?Sized> Buffer for &mut B {
        fn room(&self) -> usize {
            B::room(self)
        }

        #[inline]
        fn bytes(&self) -> &[u8] {
            B::bytes(self)
        }

        #[inline]
        fn put(&mut self, at: usize, piece: &[u8]) {
            B::put(self, at, piece);
        }
    }

    #[cfg(feature = "alloc")]
    impl Buffer for alloc::vec::Vec<u8> {
        fn room(&self) -> usize {
            usize::MAX
        }

        #[inline]
        fn bytes(&self) -> &[u8] {
            self
        }

        #[inline]
        fn put(&mut self, at: usize, piece: &[u8]) {
            self.truncate(at);
            self.extend_from_slice(piece);
        }
    }

    #[cfg(all(feature = "alloc", feature = "zeroize"))]
    impl Buffer for crate::Secret<alloc::vec::Vec<u8>> {
        fn room(&self) -> usize {
            usize::MAX
        }

        fn bytes(&self) -> &[u8] {
            self.expose()
        }

        fn put(&mut self, at: usize, piece: &[u8]) {
            let buffer = self.expose_mut();
            crate::wipe::bytes(buffer.get_mut(at..).unwrap_or_default());
            buffer.truncate(at);
            crate::wipe::reserve(buffer, piece.len());
            buffer.extend_from_slice(piece);
        }
    }

    #[cfg(feature = "zeroize")]
    impl<const N: usize> Buffer for crate::Secret<[u8; N]> {
        fn bytes(&self) -> &[u8] {
            self.expose()
        }

        fn put(&mut self, at: usize, piece: &[u8]) {
            self.expose_mut().put(at, piece);
        }
    }
}
