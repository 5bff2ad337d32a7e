//! The bytes that have been read from a source and not yet used.

use alloc::vec::Vec;
use std::io::{self, Read};

use crate::wipe::{self, Scratch};

/// The size of the buffer, until a message needs more.
const FIRST_SIZE: usize = 32 * 1024;

pub(super) struct Window<I> {
    pub source: I,
    buffer: Scratch,
    wiped: usize,
    start: usize,
    end: usize,
}

impl<I: Read> Window<I> {
    pub(super) fn new(source: I) -> Self {
        Self { source, buffer: Scratch::default(), wiped: 0, start: 0, end: 0 }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer.0[self.start..self.end]
    }

    #[inline]
    pub(super) fn take(&mut self, len: usize) -> &[u8] {
        self.start += len;
        &self.buffer.0[self.start - len..self.start]
    }

    /// Wipes the bytes that were taken since the buffer was last wiped or filled.
    pub(super) fn wipe_taken(&mut self) {
        wipe::bytes(&mut self.buffer.0[self.wiped..self.start]);
        self.wiped = self.start;
    }

    /// Reads once, and tells whether anything came.
    ///
    /// The buffer grows only when it is full, so a length that a peer merely claims costs nothing.
    /// It does not double past `most`, the longest frame.
    #[inline(never)]
    pub(super) fn fill(&mut self, most: usize) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.0.copy_within(self.start..self.end, 0);
            // What has moved is still to be decoded, and may be secret.
            wipe::bytes(&mut self.buffer.0[self.start.max(self.end - self.start)..self.end]);
            (self.wiped, self.start, self.end) = (0, 0, self.end - self.start);
        }
        if self.end == self.buffer.0.len() {
            let size = self.end.saturating_mul(2).min(most).max(self.end + 1).max(FIRST_SIZE);
            if wipe::ENABLED {
                let mut larger = Vec::new();
                larger.try_reserve_exact(size)?;
                larger.extend_from_slice(&self.buffer.0);
                self.buffer = Scratch(larger);
            }
            self.buffer.0.try_reserve_exact(size - self.end)?;
            self.buffer.0.resize(size, 0);
        }
        loop {
            match self.source.read(&mut self.buffer.0[self.end..]) {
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
