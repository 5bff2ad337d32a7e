//! The state of one decoding call: where the input came from, and where values may be put.

use core::cell::Cell;
use core::ops::Deref;

use super::{Call, Contents, RuleId, TERSE};
use crate::error::Error;
use crate::options::{ContentsCheck, Options};
#[cfg(feature = "alloc")]
use crate::wipe::Scratch;

/// The bytes that a decoder reads: the input, or the joined pieces of a nested encoding.
#[cfg(feature = "alloc")]
pub enum Input<'de> {
    Borrowed(&'de [u8]),
    Owned(Scratch),
}

#[cfg(feature = "alloc")]
impl Deref for Input<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(octets) => octets,
            Self::Owned(octets) => &octets.0,
        }
    }
}

/// The bytes that a decoder reads.
#[cfg(not(feature = "alloc"))]
pub type Input<'de> = &'de [u8];

/// `octets` as something to decode from.
#[inline(always)]
pub fn input_of(octets: &[u8]) -> Input<'_> {
    #[cfg(feature = "alloc")]
    return Input::Borrowed(octets);
    #[cfg(not(feature = "alloc"))]
    octets
}

/// The octets `start..end` of `input`, to lend if they outlive the decoder.
#[inline(always)]
pub fn contents_of<'de, 's>(input: &'s Input<'de>, start: usize, end: usize) -> Contents<'de, 's> {
    #[cfg(feature = "alloc")]
    return match input {
        Input::Borrowed(octets) => Contents::Lent(octets.get(start..end).unwrap_or(&[])),
        Input::Owned(octets) => Contents::Passing(octets.0.get(start..end).unwrap_or(&[])),
    };
    #[cfg(not(feature = "alloc"))]
    Contents::Lent(input.get(start..end).unwrap_or(&[]))
}

/// One decoding call.
#[repr(C)] // With `call` first, a reference to one is a reference to the other.
pub struct Context<'de> {
    call: Call,
    /// The whole input.
    pub input: &'de [u8],
    /// The capacity that the value has kept and does not use, in bytes.
    spare: Cell<usize>,
    /// The nested encodings around the value at hand in PER and OER, or around the bytes of a
    /// `Lazy`, which more input cannot complete.
    pub enclosures: Cell<u32>,
    /// Whether other data may follow the message, so that the end of the input is not its end.
    pub is_prefix: Cell<bool>,
    /// Whether the input is a whole message in XML, in which an error has a line and a column.
    #[cfg(feature = "xer")]
    pub has_lines: bool,
    /// What looks into elements of unknown type in DER and CER, if anything does.
    pub(crate) contents_check: Option<ContentsCheck>,
    /// If the call is a probe, what earlier ones have been through.
    #[cfg(feature = "std")]
    pub progress: Option<&'de core::cell::RefCell<super::Progress>>,
    /// The buffer that `input` is, for `Bytes` fields to share.
    #[cfg(feature = "bytes")]
    pub shared: Option<&'de bytes::Bytes>,
    /// Whether such a field had to copy.
    #[cfg(all(feature = "tokio", feature = "zeroize"))]
    pub copied_bytes: Cell<bool>,
    #[cfg(feature = "bumpalo")]
    pub arena: Option<&'de bumpalo::Bump>,
    /// Whether the message needs a drop, as any does that holds a `Secret`.
    #[cfg(all(feature = "bumpalo", feature = "zeroize"))]
    pub owns: Cell<bool>,
}

impl<'de> Context<'de> {
    #[inline(always)]
    pub fn new(options: &Options, rules: RuleId, input: &'de [u8]) -> Self {
        Self {
            call: Call::for_decoding(options, rules, input.len()),
            input,
            spare: Cell::new(0),
            enclosures: Cell::new(0),
            is_prefix: Cell::new(false),
            #[cfg(feature = "xer")]
            has_lines: rules.is_xml(),
            contents_check: options.contents_check,
            #[cfg(feature = "std")]
            progress: None,
            #[cfg(feature = "bytes")]
            shared: None,
            #[cfg(all(feature = "tokio", feature = "zeroize"))]
            copied_bytes: Cell::new(false),
            #[cfg(feature = "bumpalo")]
            arena: None,
            #[cfg(all(feature = "bumpalo", feature = "zeroize"))]
            owns: Cell::new(false),
        }
    }

    /// The same for an input that is only a part of a message.
    #[cfg(feature = "xer")]
    pub(crate) fn without_lines(mut self) -> Self {
        self.has_lines = false;
        self
    }

    /// In PER and OER, whether the encoding around the value at hand has a known end.
    #[inline]
    pub fn knows_end(&self) -> bool {
        self.enclosures.get() > 0 || !self.is_prefix.get()
    }

    /// Takes back a charge for what was not needed.
    #[inline(always)]
    pub fn refund(&self, bytes: usize) {
        self.memory_left.set(self.memory_left() + bytes);
    }

    /// Whether a collection may keep `bytes` of spare capacity. That never makes a call fail: it
    /// may have what the value itself leaves of the limit.
    #[inline(always)]
    pub fn keep_spare(&self, bytes: usize) -> bool {
        let spare = self.spare.get().saturating_add(bytes);
        let fits = spare <= self.memory_left();
        if fits {
            self.spare.set(spare);
        }
        fits
    }

    /// Whether a string of `len` bytes may be put in an allocation of `capacity`.
    #[inline(always)]
    pub fn can_reuse(&self, capacity: usize, len: usize) -> bool {
        capacity == len || (capacity > len && self.keep_spare(capacity - len))
    }

    /// Whether later parts of the value needed the memory that earlier ones kept as spare. If so,
    /// the message is to be decoded once more, and nothing spare is kept.
    #[inline(always)]
    pub fn must_shed_spare(&self) -> bool {
        const SHEDDING: usize = usize::MAX;
        let spare = self.spare.get();
        let too_much = spare > self.memory_left() && spare != SHEDDING;
        if too_much {
            // The message is known to fit.
            self.memory_left.set(usize::MAX - 1);
            self.spare.set(SHEDDING);
        }
        too_much
    }

    #[cfg(feature = "bumpalo")]
    #[cold]
    pub fn arena_full(&self, at: usize) -> super::Fail {
        let text = "the arena would outgrow the limit, or its own";
        self.fail(crate::error::ErrorKind::MemoryLimit, text, at)
    }

    /// As [`Call::take_error`]. If the input is PEM text, the error says so in place of the
    /// decoder's own.
    #[inline(always)]
    pub fn take_error(&self, root: &str) -> Error {
        if TERSE { self.call.take_error(root) } else { self.take_error_or_pem(root) }
    }

    #[cold]
    #[inline(never)]
    fn take_error_or_pem(&self, root: &str) -> Error {
        let mut error = self.call.take_error(root);
        // The bytes of a `Lazy` are a part of a message, and their errors keep their place in it.
        if self.base.get() == 0 && is_pem(self.input) {
            error.replace("the input is PEM text, whose base64 must be decoded first");
        }
        #[cfg(feature = "xer")]
        if self.has_lines {
            error.place_in(self.input);
        }
        error
    }

    /// Frees the joined pieces of a nested encoding, which has been read to its end.
    #[inline]
    pub fn release(&self, _input: Input<'_>) {
        #[cfg(feature = "alloc")]
        if let Input::Owned(octets) = _input {
            octets.release(self.must_wipe());
        }
    }

    /// Whether a `Bytes` field would have shared the input. Only builds with `Secret` keep track.
    #[cfg(feature = "tokio")]
    pub fn would_share(&self) -> bool {
        #[cfg(feature = "zeroize")]
        return self.copied_bytes.get();
        #[cfg(not(feature = "zeroize"))]
        true
    }

    /// Whether pieces are joined in the arena, where they cannot be wiped.
    #[inline(always)]
    pub fn joins_in_arena(&self) -> bool {
        #[cfg(all(feature = "bumpalo", feature = "zeroize"))]
        if self.owns.get() {
            return false;
        }
        self.has_arena()
    }

    /// Whether references can be given memory that is not in the input.
    #[inline(always)]
    pub fn has_arena(&self) -> bool {
        #[cfg(feature = "bumpalo")]
        return self.arena.is_some();
        #[cfg(not(feature = "bumpalo"))]
        false
    }
}

/// Whether a line begins a PEM block, with nothing but text before it (RFC 7468, 2).
#[inline(always)]
fn is_pem(input: &[u8]) -> bool {
    let mut rest = input.strip_prefix(b"\xef\xbb\xbf").unwrap_or(input);
    let mut starts_line = true;
    while let [first @ (b'\t'..=b'\r' | b' '..), later @ ..] = rest {
        if starts_line && rest.starts_with(b"-----BEGIN ") {
            return true;
        }
        starts_line = *first == b'\n' || (starts_line && *first <= b' ');
        rest = later;
    }
    false
}

impl Deref for Context<'_> {
    type Target = Call;

    #[inline(always)]
    fn deref(&self) -> &Call {
        &self.call
    }
}
