//! The bytes that have been read from a source and not yet used.

use alloc::vec::Vec;
use std::io::{self, Read};

/// The size of the buffer, until a message needs more.
const FIRST_SIZE: usize = 32 * 1024;

pub(super) struct Window<I> {
    pub source: I,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<I: Read> Window<I> {
    pub(super) fn new(source: I) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0 }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub(super) fn take(&mut self, len: usize) -> &[u8] {
        self.start += len;
        &self.buffer[self.start - len..self.start]
    }

    /// Reads once, and tells whether anything came.
    ///
    /// The buffer grows only when it is full, so a length that a peer merely claims costs nothing.
    /// It does not double past `most`, the longest frame.
    #[inline(never)]
    pub(super) fn fill(&mut self, most: usize) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            let size = self.end.saturating_mul(2).min(most).max(self.end + 1).max(FIRST_SIZE);
            self.buffer.try_reserve_exact(size - self.end)?;
            self.buffer.resize(size, 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(len) => {
                    self.end += len;
                    return Ok(len > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}
