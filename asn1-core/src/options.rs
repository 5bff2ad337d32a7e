//! Limits and admitted faults, chosen for each call.

use crate::allow::Allow;
use crate::codec::{Call, RuleId, Step};

/// The limits of a call, and the faults that it admits.
///
/// It has the same calls as [`Asn1Encode`](crate::Asn1Encode) and
/// [`Asn1Decode`](crate::Asn1Decode), which use [`Options::new`].
///
/// ```
/// use asn1_core::{Allow, Asn1Decode, Der, Options};
///
/// const TOLERANT: Options = Options::new().allow(Allow::PADDED_NUMBERS).max_memory(64 * 1024);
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
    pub(crate) allow: Allow,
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
            allow: Allow::NONE,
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

    /// Admits these faults too, when decoding.
    ///
    /// Encoding stays strict, with two exceptions. JER and XER write what [`Allow::CONSTRAINTS`]
    /// and [`Allow::CHARACTERS`] admit, so that such a value can be seen. And with
    /// [`Allow::BAD_OPEN_TYPES`], an `unknown` variant may be written under any key.
    pub const fn allow(mut self, faults: Allow) -> Self {
        self.allow = self.allow.union(faults);
        self
    }

    /// The faults that are admitted.
    #[must_use]
    pub const fn allowed(&self) -> Allow {
        self.allow
    }

    /// Admits, or refuses, the first nine faults of [`Allow`] together: from
    /// [`PADDED_NUMBERS`](Allow::PADDED_NUMBERS) to [`CONSTRAINTS`](Allow::CONSTRAINTS).
    pub const fn lenient(mut self, lenient: bool) -> Self {
        self.allow = self.allow.difference(Allow::LENIENT);
        if lenient { self.allow(Allow::LENIENT) } else { self }
    }

    /// The same limits, with the faults that an encoder for `rules` admits.
    #[inline(always)]
    pub(crate) const fn for_encoding(mut self, rules: RuleId) -> Self {
        let shown = Allow::CONSTRAINTS.union(Allow::CHARACTERS);
        let written = if rules.is_text() { shown } else { Allow::NONE };
        let refused = Allow::ALL.difference(written.union(Allow::BAD_OPEN_TYPES));
        self.allow = self.allow.difference(refused);
        self
    }

    /// Whether [`Der`](crate::Der) and [`Cer`](crate::Cer) also check the contents inside an
    /// [`Any`](crate::Any) or an unknown extension. By default they check its tags and lengths.
    ///
    /// The check goes as far as universal tags tell the types: the order of sets, and the spelling
    /// of BOOLEAN, INTEGER, ENUMERATED, REAL, NULL, BIT STRING, identifiers and times.
    /// What [`allow`](Self::allow) admits elsewhere, it admits there too.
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
