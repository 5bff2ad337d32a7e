//! Limits and leniency, chosen for each call.

use crate::codec::{Call, RuleId, Step};

/// The limits of a call, and whether it is lenient.
///
/// It has the same calls as [`Asn1Encode`](crate::Asn1Encode) and
/// [`Asn1Decode`](crate::Asn1Decode), which use [`Options::new`].
///
/// ```
/// use asn1_core::{Asn1Decode, Der, Options};
///
/// const TOLERANT: Options = Options::new().lenient(true).max_memory(64 * 1024);
///
/// let padded = b"\x02\x02\x00\x05";
/// assert!(u8::decode::<Der>(padded).is_err());
/// assert_eq!(TOLERANT.decode::<Der, u8>(padded)?, 5);
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[must_use]
pub struct Options {
    pub(crate) max_depth: u32,
    pub(crate) max_stack: u32,
    pub(crate) lenient: bool,
    pub(crate) contents_check: Option<ContentsCheck>,
    memory_base: usize,
    memory_per_byte: usize,
    memory_cap: usize,
}

/// A pointer rather than a flag, so that only a program which asks for the check links it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContentsCheck(pub fn(&Call, RuleId, &[u8], usize) -> Step);

/// There is only one.
impl PartialEq for ContentsCheck {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ContentsCheck {}

/// `count` MiB, or all that a small `usize` can count.
const fn mib(count: usize) -> usize {
    count.saturating_mul(1024).saturating_mul(1024)
}

const fn clamped(value: usize) -> u32 {
    if value as u64 > u32::MAX as u64 { u32::MAX } else { value as u32 }
}

impl Options {
    /// Strict, with the default limits that each setter names.
    pub const fn new() -> Self {
        Self {
            max_depth: 128,
            max_stack: 1 << 20,
            lenient: false,
            contents_check: None,
            memory_base: mib(16),
            memory_per_byte: 256,
            memory_cap: mib(1024),
        }
    }

    /// How deep values may nest. The default is 128.
    ///
    /// Each SEQUENCE, SET, CHOICE, list, open type and `Containing` is one level.
    pub const fn max_depth(mut self, levels: usize) -> Self {
        self.max_depth = clamped(levels);
        self
    }

    /// How much stack a call may have used when it follows a list or a pointer. The default is
    /// 1 MiB, which leaves a thread of 2 MiB room for its other frames.
    pub const fn max_stack(mut self, bytes: usize) -> Self {
        self.max_stack = clamped(bytes);
        self
    }

    /// How much memory a decoded value may take, whatever the size of the input.
    ///
    /// This replaces the default, which is `scaled_memory(16 MiB, 256, 1 GiB)`. An empty element
    /// of a list counts as one byte.
    pub const fn max_memory(self, bytes: usize) -> Self {
        self.scaled_memory(bytes, 0, bytes)
    }

    /// Limits memory to `base` bytes plus `per_input_byte` for each byte of input, and to `cap`.
    pub const fn scaled_memory(mut self, base: usize, per_input_byte: usize, cap: usize) -> Self {
        self.memory_base = base;
        self.memory_per_byte = per_input_byte;
        self.memory_cap = cap;
        self
    }

    /// Whether decoding admits these faults of real senders, and no others:
    ///
    /// - an integer with needless leading octets, or an unsigned one without its leading zero;
    /// - `*`, `@`, `_` and `&` in a PrintableString;
    /// - trailing zeros in named bits;
    /// - a DEFAULT that is sent, and an unsorted SET OF;
    /// - a value or size outside its constraint that the Rust type can hold.
    ///
    /// Encoding is always strict.
    pub const fn lenient(mut self, lenient: bool) -> Self {
        self.lenient = lenient;
        self
    }

    /// Whether [`Der`](crate::Der) and [`Cer`](crate::Cer) also check the contents inside an
    /// [`Any`](crate::Any) or an unknown extension. By default they check its tags and lengths.
    ///
    /// The check goes as far as universal tags tell the types: the order of sets, and the spelling
    /// of BOOLEAN, INTEGER, ENUMERATED, REAL, NULL, BIT STRING, identifiers and times.
    /// [`lenient`](Self::lenient) does not relax it.
    ///
    /// ```
    /// use asn1_core::{Any, Asn1Decode, Der, Options};
    ///
    /// let padded = b"\x02\x02\x00\x05";
    /// assert!(Any::<&[u8]>::decode::<Der>(padded).is_ok());
    /// assert!(Options::new().check_kept_contents(true).decode::<Der, Any<&[u8]>>(padded).is_err());
    /// ```
    #[inline]
    pub const fn check_kept_contents(mut self, check: bool) -> Self {
        self.contents_check =
            if check { Some(ContentsCheck(crate::ber::check_contents)) } else { None };
        self
    }

    #[inline(always)]
    pub(crate) fn memory_for(&self, input_len: usize) -> usize {
        let scaled = input_len.saturating_mul(self.memory_per_byte);
        scaled.saturating_add(self.memory_base).min(self.memory_cap)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
