//! The contents of a string with `CONTAINING` that are not whole octets, or in PER are empty.
//!
//! A back end cannot refuse them, since they are a plain string if their type is unknown. It notes
//! what they lack in the call. A value that keeps them encoded takes that over; after any other
//! the walk refuses them.

use super::{Call, Decoder, Fail, RuleId, Step};
use crate::allow::Allow;
use crate::error::ErrorKind;
use crate::spec::{Constraints, Tag};

/// How far the contents of a `CONTAINING` string fall short of whole octets.
#[derive(Clone, Copy, Default)]
pub struct Shortfall(u8);

impl Shortfall {
    /// In PER, an encoding has at least one octet (X.691 11.1.3), and empty contents lack all of it.
    pub const EMPTY: u8 = 8;
    const KEPT: u8 = 0x80;

    #[inline(always)]
    pub const fn of(unused: u8) -> Self {
        Self(unused)
    }

    /// The bits at the end of their last octet that are no part of them, or [`Self::EMPTY`].
    #[inline(always)]
    pub const fn unused(self) -> u8 {
        self.0 & !Self::KEPT
    }

    /// Whether a value has kept them encoded.
    #[inline(always)]
    pub const fn is_kept(self) -> bool {
        self.0 >= Self::KEPT
    }

    /// The length in bits of `octets` that end in `unused` ones.
    #[inline]
    pub const fn bit_len(octets: usize, unused: u8) -> usize {
        octets.saturating_mul(8).saturating_sub(unused as usize)
    }

    /// The reverse of that, if `octets` of the binary `rules` can hold so many `bits`.
    #[cfg(any(feature = "_text", feature = "serde"))]
    pub fn unused_of(rules: RuleId, octets: usize, bits: usize) -> Option<u8> {
        match octets.saturating_mul(8).checked_sub(bits)? {
            _ if rules.is_text() => None,
            0 | 8 if bits == 0 && rules.counts_bits() => Some(Self::EMPTY),
            unused @ 0..8 => Some(unused as u8),
            _ => None,
        }
    }

    /// Whether contents with so many `unused` bits can be an encoding in `rules`. A BIT STRING holds
    /// one of unaligned PER without padding (X.691 11.1.3.2).
    #[inline(always)]
    pub const fn is_encoding(rules: RuleId, unused: u8) -> bool {
        unused == 0 || (unused < Self::EMPTY && matches!(rules.family(), RuleId::Uper))
    }
}

pub(crate) const NOT_WHOLE: &str = "a contained encoding is not whole octets";

/// Reads a string whose `contents` are a whole message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<'de, D: Decoder<'de>, V>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    contents: impl FnOnce(&mut D) -> Step<V>,
) -> Step<V> {
    let outer = d.context().shortfall.take();
    let contained = d.begin_containing(tag, c).inspect_err(|_| d.context().shortfall.set(outer))?;
    if let Ok(value) = contents(d)
        && d.context().leave_contents(outer, D::RULES, d.position()).is_ok()
    {
        d.end_containing(contained)?;
        return Ok(value);
    }
    d.context().shortfall.set(outer);
    d.abandon_containing(contained);
    Err(Fail)
}

impl Call {
    /// For a value that keeps the contents at hand encoded. Gives their unused bits.
    #[inline(always)]
    pub fn keep_contents(&self) -> u8 {
        let unused = self.shortfall.get().unused();
        self.shortfall.set(Shortfall(unused | Shortfall::KEPT));
        unused
    }

    /// After the value in some contents, which ends `at`, goes back to the `outer` ones.
    #[inline(always)]
    pub fn leave_contents(&self, outer: Shortfall, rules: RuleId, at: usize) -> Step {
        let own = self.shortfall.replace(outer);
        if own.is_kept() || Shortfall::is_encoding(rules, own.0) {
            return Ok(());
        }
        self.refuse_contents(own.0, at)
    }

    #[cold]
    #[inline(never)]
    fn refuse_contents(&self, unused: u8, at: usize) -> Step {
        if unused < Shortfall::EMPTY {
            return Err(self.fail(ErrorKind::Malformed, NOT_WHOLE, at));
        }
        self.tolerate(
            Allow::EMPTY_VALUES,
            ErrorKind::Malformed,
            "a contained encoding is empty",
            at,
        )
    }

    /// Gives the unused bits of the contents that have just been written, for a string of `bits` or
    /// of octets.
    #[inline(always)]
    pub fn take_unused(&self, bits: bool, rules: RuleId, at: usize) -> Step<u8> {
        let unused = self.shortfall.take().unused();
        if Shortfall::is_encoding(rules, unused) || unused == Shortfall::EMPTY || bits {
            return Ok(unused);
        }
        Err(self.misplaced_contents(at))
    }

    #[cold]
    pub fn misplaced_contents(&self, at: usize) -> Fail {
        let text =
            "the kept contents are no encoding, and can only be those of such a string again";
        self.fail(ErrorKind::WrongRules, text, at)
    }
}
