//! The one error type of every call.

mod kind;
mod trail;

use core::fmt;

pub use kind::ErrorKind;
use trail::Trail;

use crate::spec::Tag;

/// The cause of an error, put into words only when it is shown.
#[derive(Clone, Copy)]
pub enum Cause {
    Text(&'static str),
    /// Text in which `#` stands for the number.
    Counted(&'static str, usize),
    /// The tag expected, if there is just one, and the tag found.
    Tags(Tag, Tag),
    /// The last so many bytes of the trail.
    Message(usize),
}

/// Why a value could not be encoded or decoded, and where.
///
/// It reads like `Certificate.tbs.extensions[3].critical: expected BOOLEAN, found INTEGER at byte
/// 612`, and never quotes the contents of a message, which may be secret.
///
/// ```
/// use asn1_core::{Asn1Decode, Der, ErrorKind};
///
/// #[derive(Debug, Asn1Decode)]
/// struct Switches {
///     states: Vec<bool>,
/// }
///
/// let error = Switches::decode::<Der>(b"\x30\x08\x30\x06\x01\x01\xff\x02\x01\x00").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnexpectedTag);
/// assert_eq!(error.offset(), 7);
/// assert_eq!(error.path(), "Switches.states[1]");
/// assert_eq!(error.to_string(), "Switches.states[1]: expected BOOLEAN, found INTEGER at byte 7");
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    in_bits: bool,
    offset: usize,
    cause: Cause,
    trail: Trail,
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind, cause: Cause, offset: usize, in_bits: bool) -> Self {
        Self { kind, in_bits, offset, cause, trail: Trail::Empty }
    }

    /// An error about a message as a whole.
    pub(crate) const fn whole(kind: ErrorKind, text: &'static str) -> Self {
        Self::new(kind, Cause::Text(text), 0, false)
    }

    /// What went wrong.
    #[must_use]
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where it went wrong, from the start of the message: in bits for PER, otherwise in bytes.
    ///
    /// When encoding, this is how much had been written.
    #[must_use]
    pub const fn offset(&self) -> usize {
        self.offset
    }

    /// The fields, variants and list indexes that lead to the fault, such as `Pdu.items[2].id`.
    ///
    /// A call that may not allocate keeps only the inner end of a long path.
    #[must_use]
    pub fn path(&self) -> &str {
        let path = self.split().0;
        path.strip_prefix('.').unwrap_or(path)
    }

    /// The path, and the message if there is one.
    fn split(&self) -> (&str, &str) {
        let text = core::str::from_utf8(self.trail.as_bytes()).unwrap_or("");
        let message = if let Cause::Message(len) = self.cause { len } else { 0 };
        text.split_at_checked(text.len().saturating_sub(message)).unwrap_or((text, ""))
    }

    /// Replaces the cause of a new error with `message`, if there is room for it.
    pub(crate) fn describe(&mut self, message: &str, heap: bool) {
        self.trail.prepend(message.as_bytes(), heap);
        if self.trail.is_cut() {
            self.trail = Trail::Empty;
        } else {
            self.cause = Cause::Message(message.len());
        }
    }

    /// Adds an outer step to the path.
    #[inline]
    pub(crate) fn prepend(&mut self, step: &[u8], heap: bool) {
        self.trail.prepend(step, heap);
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "{}{}: ", if self.trail.is_cut() { "..." } else { "" }, self.path())?;
        }
        match self.cause {
            Cause::Text("") => write!(f, "{:?}", self.kind)?,
            Cause::Text(text) => f.write_str(text)?,
            Cause::Counted(text, number) => {
                let (before, after) = text.split_once('#').unwrap_or((text, ""));
                write!(f, "{before}{number}{after}")?;
            }
            Cause::Tags(Tag::NONE, found) => write!(f, "unexpected {found}")?,
            Cause::Tags(expected, found) => write!(f, "expected {expected}, found {found}")?,
            Cause::Message(_) => f.write_str(self.split().1)?,
        }
        write!(f, " at {} {}", if self.in_bits { "bit" } else { "byte" }, self.offset)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

/// Errors are equal when their kind, offset and path are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.offset, self.path()) == (other.kind, other.offset, other.path())
    }
}

impl Eq for Error {}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::Truncated => std::io::ErrorKind::UnexpectedEof,
            _ => std::io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}
