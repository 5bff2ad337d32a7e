//! An error, with its place in a stream.

use core::fmt;

use crate::error::{Error, ErrorKind};

/// Which message of a stream is at hand, and where it starts.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct MessagePosition {
    pub index: u64,
    pub offset: u64,
}

impl MessagePosition {
    /// Goes on to the next message, and gives the place of the one of `len` bytes that it passed.
    #[inline]
    pub(super) fn pass(&mut self, len: usize) -> Self {
        let next = Self { index: self.index + 1, offset: self.offset + len as u64 };
        core::mem::replace(self, next)
    }

    /// An error that costs only this message.
    #[cold]
    pub(super) fn spoiled(self, error: Error) -> StreamError {
        self.error(Reason::Message(error), false)
    }

    /// An error after which the next message cannot be found.
    #[cold]
    pub(super) fn lost(self, error: Error) -> StreamError {
        self.error(Reason::Message(error), true)
    }

    #[cfg(feature = "std")]
    #[cold]
    pub(super) fn io(self, error: std::io::Error, fatal: bool) -> StreamError {
        self.error(Reason::Io(error), fatal)
    }

    fn error(self, reason: Reason, fatal: bool) -> StreamError {
        let detail = Detail { place: self, reason, fatal };
        #[cfg(feature = "alloc")]
        let detail = alloc::boxed::Box::new(detail);
        StreamError(detail)
    }
}

enum Reason {
    Message(Error),
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

struct Detail {
    place: MessagePosition,
    reason: Reason,
    fatal: bool,
}

/// Why a message of a stream could not be read or written, and which one it is.
///
/// It reads like `message 2 (from byte 14 of the stream): Point.y: expected INTEGER, found BOOLEAN
/// at byte 5`. With the feature `alloc` it is boxed, which keeps results small.
pub struct StreamError(
    #[cfg(feature = "alloc")] alloc::boxed::Box<Detail>,
    #[cfg(not(feature = "alloc"))] Detail,
);

impl StreamError {
    /// What went wrong. A stream that ends inside a message is [`ErrorKind::Truncated`] and
    /// [fatal](Self::is_fatal).
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.error().map_or(ErrorKind::Io, Error::kind)
    }

    /// How many messages came before this one.
    #[must_use]
    pub fn index(&self) -> u64 {
        self.0.place.index
    }

    /// How many bytes of the stream came before this message and its prefix.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.0.place.offset
    }

    /// Whether the stream is of no more use.
    ///
    /// It is still good after a whole frame that does not decode, a value that does not encode,
    /// and a read that timed out or would block.
    #[must_use]
    pub fn is_fatal(&self) -> bool {
        self.0.fatal
    }

    /// The fault in the message, with its path and its offset there. `None` if I/O failed.
    #[must_use]
    pub fn error(&self) -> Option<&Error> {
        match &self.0.reason {
            Reason::Message(error) => Some(error),
            #[cfg(feature = "std")]
            Reason::Io(_) => None,
        }
    }

    /// The error of the source or sink, if the kind is [`ErrorKind::Io`].
    #[cfg(feature = "std")]
    #[must_use]
    pub fn io_error(&self) -> Option<&std::io::Error> {
        match &self.0.reason {
            Reason::Message(_) => None,
            Reason::Io(error) => Some(error),
        }
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "message {} (from byte {} of the stream): ", self.index(), self.offset())?;
        match &self.0.reason {
            Reason::Message(error) => write!(f, "{error}"),
            #[cfg(feature = "std")]
            Reason::Io(error) => write!(f, "{error}"),
        }
    }
}

impl fmt::Debug for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl core::error::Error for StreamError {}

#[cfg(feature = "std")]
impl From<StreamError> for std::io::Error {
    fn from(error: StreamError) -> Self {
        let kind = match (error.io_error(), error.kind()) {
            (Some(cause), _) => cause.kind(),
            (None, ErrorKind::Truncated) if error.is_fatal() => std::io::ErrorKind::UnexpectedEof,
            (None, _) => std::io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
