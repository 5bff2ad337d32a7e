//! What stands between messages and is passed over: a file's header, a record's, and filler.

use crate::error::{Error, ErrorKind};

/// The gaps that a stream has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    pub skip: u64,
    pub record_header: usize,
    pub filler: bool,
}

impl Spacing {
    #[inline]
    pub(super) fn is_none(self) -> bool {
        self.skip == 0 && self.record_header == 0 && !self.filler
    }
}

/// How much of the gap before a message has been passed.
#[derive(Clone, Copy, Default, Debug)]
pub(super) struct Gap {
    /// The bytes of the record header so far.
    header: usize,
    /// Whether one of them is not zero, so that they are no filler.
    header_is_sure: bool,
    /// Whether the last byte was a zero of filler.
    in_zeros: bool,
    /// The offset of the last message that was reached.
    reached: Option<u64>,
}

impl Gap {
    /// Advances `offset` past the front of `bytes`, which start there. Gives how many it passed:
    /// fewer than all exactly when a message follows.
    #[inline(never)]
    pub(super) fn pass(&mut self, spacing: Spacing, offset: &mut u64, bytes: &[u8]) -> usize {
        if self.reached == Some(*offset) {
            return 0;
        }
        let mut passed = spacing.skip.saturating_sub(*offset).min(bytes.len() as u64) as usize;
        for &byte in &bytes[passed..] {
            let is_filler = match byte {
                0xff => self.header == 0,
                // A header may start with zeros, but a record cannot.
                0 => {
                    self.in_zeros || (self.header == spacing.record_header && !self.header_is_sure)
                }
                _ => false,
            };
            if is_filler && spacing.filler {
                *self = Self { in_zeros: byte == 0, ..Self::default() };
            } else if self.header < spacing.record_header {
                self.header += 1;
                self.header_is_sure |= byte != 0;
                self.in_zeros = false;
            } else {
                *self = Self { reached: Some(*offset + passed as u64), ..Self::default() };
                break;
            }
            passed += 1;
        }
        *offset += passed as u64;
        passed
    }

    /// The error, if any, for a stream that ends at `offset` with no message begun.
    pub(super) fn unfinished(&self, spacing: Spacing, offset: u64) -> Option<Error> {
        let text = if 0 < offset && offset < spacing.skip {
            "the stream ends inside the bytes that are to be skipped"
        } else if self.header > 0 && (self.header_is_sure || !spacing.filler) {
            "the stream ends in a record header, with no record after it"
        } else {
            return None;
        };
        Some(Error::whole(ErrorKind::Truncated, text))
    }
}
