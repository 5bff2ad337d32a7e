//! Tells, in time for the new bytes alone, that a PER or OER record is still not all there.

use core::cell::RefCell;

use crate::calls::{Compact, DecodeOwned, Rules, decode_prefix};
use crate::codec::{Context, Progress};
use crate::error::ErrorKind;
use crate::options::Options;

/// A record shorter than this is simply decoded again.
const WORTHWHILE: usize = 256;

/// Gives `true` if the walk runs out of input.
type Walk = fn(&Options, &[u8], &RefCell<Progress>) -> bool;

pub(super) struct Probe {
    walk: Walk,
    progress: Progress,
    /// The bytes in which a true decoding of the record at hand last ran out.
    decoded: usize,
}

impl Probe {
    pub(super) fn new<R: Rules, T: DecodeOwned>() -> Self {
        let walk: Walk = |options, bytes, progress| {
            // Lenient, since lists and strings come out shorter than their constraints may allow.
            let mut cx = Context::new(&options.lenient(true), R::ID, bytes);
            cx.progress = Some(progress);
            decode_prefix::<Compact<R>, T>(&cx).is_err_and(|e| e.kind() == ErrorKind::Truncated)
        };
        Self { walk, progress: Progress::default(), decoded: 0 }
    }

    /// Whether the record at the front of `bytes` is sure to be incomplete.
    ///
    /// Each time that the bytes have doubled this leaves the answer to a true decoding, so that the
    /// faults which a probe passes over are found without much more input.
    pub(super) fn is_incomplete(&mut self, options: &Options, bytes: &[u8]) -> bool {
        if bytes.len() < WORTHWHILE || bytes.len() / 2 >= self.decoded {
            return false;
        }
        self.progress.rewind();
        let progress = RefCell::new(core::mem::take(&mut self.progress));
        let is_incomplete = (self.walk)(options, bytes, &progress);
        self.progress = progress.into_inner();
        is_incomplete
    }

    /// Notes that a true decoding ran out of input after `len` bytes.
    pub(super) fn ran_out(&mut self, len: usize) {
        self.decoded = len;
    }

    /// Turns to the next record.
    #[inline]
    pub(super) fn reset(&mut self) {
        if core::mem::take(&mut self.decoded) > 0 {
            self.progress = Progress::default();
        }
    }
}
