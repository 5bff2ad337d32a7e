//! All the temporary memory into which a decoder copies the contents of a message. Only a string
//! that has escapes, or is long hex, takes any of the heap.

use alloc::vec::Vec;

use jiter::{Jiter, JiterError};

/// Keys, hashes and addresses are no longer.
const SHORT: usize = 64;

pub(super) struct Buffers {
    /// The last string that had escapes, without them.
    pub(super) unescaped: Vec<u8>,
    pub(super) octets: Octets,
}

/// The octets that the last hex digits stood for, or the code units of the last text.
pub(super) struct Octets {
    short: [u8; SHORT],
    long: Vec<u8>,
    len: usize,
}

impl Buffers {
    #[inline]
    pub(super) fn new() -> Self {
        let octets = Octets { short: [0; SHORT], long: Vec::new(), len: 0 };
        Self { unescaped: Vec::new(), octets }
    }

    /// Runs `read` at the front of `input`, with room for it to undo escapes. Also gives how many
    /// bytes it took.
    #[inline(always)]
    pub(super) fn unescaping<T>(
        &mut self,
        input: &[u8],
        read: impl FnOnce(&mut Jiter<'_>) -> Result<T, JiterError>,
    ) -> Result<(T, usize), JiterError> {
        let mut jiter = Jiter::with_tape(input, core::mem::take(&mut self.unescaped));
        let result = read(&mut jiter).map(|value| (value, jiter.current_index()));
        // What is replaced is the empty vector that `take` left.
        core::mem::forget(core::mem::replace(&mut self.unescaped, jiter.into_tape()));
        result
    }
}

impl Octets {
    /// Room for `len` new octets.
    #[inline]
    pub(super) fn room(&mut self, len: usize) -> &mut [u8] {
        self.len = len;
        if len <= SHORT {
            return &mut self.short[..len];
        }
        self.long.resize(len, 0);
        &mut self.long
    }

    #[inline]
    pub(super) fn get(&self) -> &[u8] {
        self.short.get(..self.len).unwrap_or(&self.long)
    }

    /// The octets, to be read as JSON themselves.
    pub(super) fn take(&mut self) -> Vec<u8> {
        match self.short.get(..core::mem::take(&mut self.len)) {
            Some(short) => short.to_vec(),
            None => core::mem::take(&mut self.long),
        }
    }
}
