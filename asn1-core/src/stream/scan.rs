//! Finding the end of a frame in bytes that keep arriving.

use super::Prefix;
use crate::ber::header::{self, Fault, INDEFINITE};
use crate::error::{Cause, Error, ErrorKind};

pub(super) enum FrameLength {
    /// The frame, with its prefix, is this long and all there.
    Whole(usize),
    /// The frame is at least this long, which is more than is there.
    Needs(usize),
}

/// Why a frame has no end. Offsets are from the start of the message.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Header { fault: Fault, at: usize },
    TooLong { limit: usize, at: usize },
}

impl From<Stop> for Error {
    #[cold]
    fn from(stop: Stop) -> Self {
        let (kind, cause, at) = match stop {
            Stop::Header { fault, at } => (ErrorKind::Malformed, Cause::Text(fault.text()), at),
            Stop::TooLong { limit, at } => {
                let text = "the message is longer than the limit of # bytes";
                (ErrorKind::LengthLimit, Cause::Counted(text, limit), at)
            }
        };
        Self::new(kind, cause, at, false)
    }
}

/// The error for a stream that ends after `len` bytes of a message.
#[cold]
pub(super) fn cut_short(len: usize) -> Error {
    Error::new(ErrorKind::Truncated, Cause::Text("the stream ends inside the message"), len, false)
}

/// The error for a run of `00` or `ff` where a record should start.
#[cfg(feature = "std")]
#[cold]
pub(super) fn filler() -> Error {
    let mut error = Error::whole(ErrorKind::Malformed, "filler stands where a record should start");
    error.fault = crate::allow::Allow::FILLER;
    error
}

/// How far the headers of one frame have been read, so that none that is whole is read twice.
#[derive(Clone, Copy, Default, Debug)]
pub(super) struct Scanner {
    /// Where the next header starts, which may be past the bytes that have come.
    at: usize,
    /// The elements of indefinite length that are open there.
    open: usize,
}

impl Scanner {
    /// `bytes` starts with the frame, and holds at least what it held at the call before, unless
    /// that found the end.
    #[inline(always)]
    pub(super) fn scan(
        &mut self,
        bytes: &[u8],
        prefix: Option<Prefix>,
        limit: usize,
    ) -> Result<FrameLength, Stop> {
        let (width, len) = match (prefix, bytes) {
            (Some(prefix), _) => match prefix.read(bytes) {
                Some(len) => (prefix.width(), len),
                None => return Ok(FrameLength::Needs(prefix.width())),
            },
            (None, &[id, len @ 0..INDEFINITE, ..]) if id & 31 != 31 => (0, 2 + usize::from(len)),
            (None, _) => return self.walk(bytes, limit),
        };
        if len > limit {
            return Err(Stop::TooLong { limit, at: 0 });
        }
        let end = len.saturating_add(width);
        Ok(if end <= bytes.len() { FrameLength::Whole(end) } else { FrameLength::Needs(end) })
    }

    fn walk(&mut self, bytes: &[u8], limit: usize) -> Result<FrameLength, Stop> {
        if bytes.is_empty() {
            return Ok(FrameLength::Needs(1));
        }
        // Blind to what lies past the limit, it gives the same answer however the stream is cut.
        let bytes = &bytes[..bytes.len().min(limit)];
        while self.at == 0 || self.open > 0 {
            let at = self.at;
            let header = match header::parse(bytes, at) {
                Ok(header) => header,
                Err(Fault::Short) => {
                    let least = at.saturating_add(2).max(bytes.len() + 1);
                    if least > limit {
                        return Err(Stop::TooLong { limit, at });
                    }
                    return Ok(FrameLength::Needs(least));
                }
                Err(fault) => return Err(Stop::Header { fault, at }),
            };
            let next = header.start.saturating_add(header.len.unwrap_or(0));
            if next > limit {
                return Err(Stop::TooLong { limit, at });
            }
            self.at = next;
            if header.len.is_none() {
                self.open += 1;
            } else if header.tag.is_none() {
                self.open = self.open.saturating_sub(1);
            }
        }
        if self.at > bytes.len() {
            return Ok(FrameLength::Needs(self.at));
        }
        Ok(FrameLength::Whole(core::mem::take(self).at))
    }
}

#[cfg(test)]
mod tests {
    use super::{FrameLength, Scanner};

    #[test]
    fn headers_that_were_passed_are_not_read_again() {
        let mut bytes = [0; 4000];
        bytes[..2000].chunks_mut(2).for_each(|header| header.copy_from_slice(&[0x30, 0x80]));
        let mut scanner = Scanner::default();
        for len in 1..bytes.len() {
            assert!(matches!(scanner.scan(&bytes[..len], None, 4000), Ok(FrameLength::Needs(_))));
            // Reading any of these again would be an error.
            bytes[..len & !1].fill(0xff);
        }
        assert!(matches!(scanner.scan(&bytes, None, 4000), Ok(FrameLength::Whole(4000))));
    }

    #[test]
    fn the_path_for_short_headers_agrees_with_the_walk() {
        let outcome = |scan| match scan {
            Ok(FrameLength::Whole(len)) => Some((true, len)),
            Ok(FrameLength::Needs(len)) => Some((false, len)),
            Err(_) => None,
        };
        let mut bytes = [0; 40];
        for header in 0..=u16::MAX {
            bytes[..2].copy_from_slice(&header.to_be_bytes());
            let quick = Scanner::default().scan(&bytes, None, 100);
            assert_eq!(outcome(quick), outcome(Scanner::default().walk(&bytes, 100)));
        }
    }
}
