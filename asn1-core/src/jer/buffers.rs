//! All the temporary memory into which a decoder copies the contents of a message. Only a string
//! that has escapes, or is long hex, takes any of the heap.

use alloc::vec::Vec;

use jiter::{Jiter, JiterError};

use crate::codec::Call;
use crate::wipe;

/// Keys, hashes and addresses are no longer.
const SHORT: usize = 64;

pub(super) struct Buffers<'c> {
    #[cfg_attr(not(feature = "zeroize"), expect(dead_code))]
    call: &'c Call,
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

impl<'c> Buffers<'c> {
    #[inline]
    pub(super) fn new(call: &'c Call) -> Self {
        let octets = Octets { short: [0; SHORT], long: Vec::new(), len: 0 };
        Self { call, unescaped: Vec::new(), octets }
    }

    /// Called before a string that may be secret, which starts at `at` of `input`. If it has
    /// escapes, this makes room for any string, since `jiter` would leave a copy behind as it grew.
    #[inline]
    pub(super) fn expect_secret(&mut self, input: &[u8], at: usize) {
        let is_special = |octet: &&u8| matches!(octet, b'"' | b'\\');
        if wipe::ENABLED
            && self.unescaped.capacity() < input.len()
            && input.iter().skip(at + 1).find(is_special) == Some(&b'\\')
        {
            wipe::relocate(&mut self.unescaped, input.len());
        }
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

#[cfg(feature = "zeroize")]
impl Drop for Buffers<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.call.must_wipe() {
            wipe::discard(core::mem::take(&mut self.unescaped));
            wipe::discard(core::mem::take(&mut self.octets.long));
            wipe::bytes(&mut self.octets.short);
        }
    }
}

impl Octets {
    /// Room for `len` new octets.
    #[inline]
    pub(super) fn room(&mut self, len: usize, call: &Call) -> &mut [u8] {
        self.len = len;
        if len <= SHORT {
            return &mut self.short[..len];
        }
        if call.must_wipe() && len > self.long.capacity() {
            wipe::discard(core::mem::take(&mut self.long));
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
