//! The one error type of every call.

mod kind;
mod trail;
mod violation;

use core::fmt;

pub use kind::ErrorKind;
use trail::Trail;
pub use violation::Violation;

use crate::allow::Allow;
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
    /// The same for an error in XML, with its line and its column.
    #[cfg(feature = "xer")]
    Placed(usize, usize, usize),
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
    /// The fault that would lift the error, if any.
    pub(crate) fault: Allow,
    /// Whether the member at hand is absent, and so is to be left out of the path.
    pub(crate) skips_member: bool,
    offset: usize,
    cause: Cause,
    trail: Trail,
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind, cause: Cause, offset: usize, in_bits: bool) -> Self {
        let (fault, skips_member) = (Allow::NONE, false);
        Self { kind, in_bits, fault, skips_member, offset, cause, trail: Trail::Empty }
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

    /// The line and the column of an error in decoding XER. Both count from 1, the column in characters.
    ///
    /// `None` in other rules, and for [`Lazy::get`](crate::Lazy::get), which has only a part of the text.
    #[cfg(feature = "xer")]
    #[must_use]
    pub const fn line_and_column(&self) -> Option<(usize, usize)> {
        if let Cause::Placed(_, line, column) = self.cause { Some((line, column)) } else { None }
    }

    /// Works out the line and the column of the offset in `text`.
    #[cfg(feature = "xer")]
    pub(crate) fn place_in(&mut self, text: &[u8]) {
        let before = text.get(..self.offset).unwrap_or(text);
        let (mut line, mut column, mut last) = (1, 1, 0);
        for &octet in before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before) {
            match (core::mem::replace(&mut last, octet), octet) {
                (b'\r', b'\n') | (_, 0x80..0xc0) => {}
                (_, b'\r' | b'\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
        }
        let reason = alloc::format!("{}", self.reason());
        let whole = [self.split().0, &reason].concat();
        (self.trail, self.cause) = (Trail::Empty, Cause::Placed(reason.len(), line, column));
        self.trail.prepend(whole.as_bytes(), true);
    }

    /// The fields, variants and list indexes that lead to the fault, such as `Pdu.items[2].id`.
    ///
    /// A call that may not allocate keeps only the inner end of a long path.
    #[must_use]
    pub fn path(&self) -> &str {
        let path = self.split().0;
        path.strip_prefix('.').unwrap_or(path)
    }

    /// The fault that, once [allowed](crate::Options::allow), takes the decoder past this error.
    ///
    /// `None` if there is none, and in a build with `asn1_terse_errors`.
    #[must_use]
    pub fn lifted_by(&self) -> Option<Allow> {
        (self.fault != Allow::NONE).then_some(self.fault)
    }

    /// What is wrong, without the path, the offset, or the setting that would lift the error.
    ///
    /// It is for a program that has its own names for those settings. [`Self::lifted_by`] tells
    /// the fault to allow, and [`Self::kind`] the limit to raise.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Der};
    ///
    /// let error = bool::decode::<Der>(b"\x01\x01\xff\x00").unwrap_err();
    /// assert_eq!(error.reason().to_string(), "bytes are left over after the value");
    /// assert_eq!(
    ///     error.to_string(),
    ///     "bytes are left over after the value (`Allow::TRAILING_DATA` admits this) at byte 3"
    /// );
    /// ```
    #[must_use]
    pub fn reason(&self) -> impl fmt::Display {
        Reason(self)
    }

    pub(crate) fn says(&self, text: &str) -> bool {
        matches!(self.cause, Cause::Text(own) if own == text)
    }

    /// Puts another text in place of a constant one.
    pub(crate) fn reword(&mut self, kind: ErrorKind, text: &'static str) {
        (self.kind, self.cause) = (kind, Cause::Text(text));
    }

    /// Makes this an error about the message as a whole, of the same kind.
    #[inline]
    pub(crate) fn replace(&mut self, text: &'static str) {
        *self = Self::whole(self.kind, text);
    }

    /// Makes an error in some bytes one in the text that stands for them, at `offset`.
    #[cfg(feature = "_text")]
    pub(crate) fn moved_to(self, offset: usize) -> Self {
        // More input cannot complete them.
        let kind = if self.kind == ErrorKind::Truncated { ErrorKind::Malformed } else { self.kind };
        Self { kind, offset, in_bits: false, ..self }
    }

    /// The path, and the message if there is one.
    fn split(&self) -> (&str, &str) {
        let text = core::str::from_utf8(self.trail.as_bytes()).unwrap_or("");
        let message = match self.cause {
            Cause::Message(len) => len,
            #[cfg(feature = "xer")]
            Cause::Placed(len, ..) => len,
            _ => 0,
        };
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

struct Reason<'a>(&'a Error);

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.cause {
            Cause::Text("") => write!(f, "{:?}", self.0.kind),
            Cause::Text(text) => f.write_str(text),
            Cause::Counted(text, number) => {
                let (before, after) = text.split_once('#').unwrap_or((text, ""));
                write!(f, "{before}{number}{after}")
            }
            Cause::Tags(Tag::NONE, found) => write!(f, "unexpected {found}"),
            Cause::Tags(expected, found) => write!(f, "expected {expected}, found {found}"),
            Cause::Message(_) => f.write_str(self.0.split().1),
            #[cfg(feature = "xer")]
            Cause::Placed(..) => f.write_str(self.0.split().1),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "{}{}: ", if self.trail.is_cut() { "..." } else { "" }, self.path())?;
        }
        Reason(self).fmt(f)?;
        match (self.lifted_by(), self.kind) {
            _ if cfg!(asn1_terse_errors) => {}
            (Some(fault), _) => write!(f, " (`{fault:?}` admits this)")?,
            (_, ErrorKind::DepthLimit) => f.write_str(" (`Options::max_depth`)")?,
            (_, ErrorKind::StackLimit) => f.write_str(" (`Options::max_stack`)")?,
            (_, ErrorKind::MemoryLimit) => f.write_str(" (`Options::max_memory`)")?,
            _ => {}
        }
        #[cfg(feature = "xer")]
        if let Some((line, column)) = self.line_and_column() {
            return write!(f, " at line {line}, column {column}");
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
