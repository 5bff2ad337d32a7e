//! The constraint checks, which are the same in every rule and in both directions.

use super::{Call, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Interval, Wide};

impl Call {
    /// Fails unless the call is lenient.
    #[inline(always)]
    pub fn tolerate(&self, kind: ErrorKind, text: &'static str, at: usize) -> Step {
        if self.lenient { Ok(()) } else { Err(self.fail(kind, text, at)) }
    }

    /// Checks a value against its range, and against the Rust type that is to hold it.
    #[inline(never)]
    pub fn check_integer(&self, c: &Constraints<'_>, value: Wide, at: usize) -> Step {
        let holds = c.holds(value);
        if !(c.extensible || c.is_root(value) || (self.lenient && holds)) {
            // Where the range is just that of the Rust type, the type is what is too small.
            if holds || c.bounds != Interval::of_integer(c.width, c.signed) {
                return Err(self.fail(
                    ErrorKind::Constraint,
                    "the integer is outside its range",
                    at,
                ));
            }
        }
        if holds {
            Ok(())
        } else {
            Err(self.fail(ErrorKind::Overflow, "the integer does not fit its Rust type", at))
        }
    }

    /// The same for a word that [`Constraints::is_plainly_root`] has not settled.
    #[cold]
    #[inline(never)]
    pub fn check_word(&self, c: &Constraints<'_>, word: u64, at: usize) -> Step {
        self.check_integer(c, Wide::from_word(word, c.signed), at)
    }

    #[inline(always)]
    pub fn check_size(&self, c: &Constraints<'_>, size: usize, at: usize) -> Step {
        if c.permits_size(size) { Ok(()) } else { self.wrong_size(size, at) }
    }

    /// Reports a size outside its constraint, unless the call is lenient.
    #[cold]
    #[inline(never)]
    pub fn wrong_size(&self, size: usize, at: usize) -> Step {
        if self.lenient {
            return Ok(());
        }
        Err(self.fail_counted(
            ErrorKind::Constraint,
            "a size of # is outside the constraint",
            size,
            at,
        ))
    }

    /// Checks that the key of an open type selects the variant at hand.
    #[inline(always)]
    pub fn check_selected(&self, variant: u16, at: usize) -> Step {
        if self.selected.get() == variant {
            Ok(())
        } else {
            Err(self.fail(ErrorKind::KeyMismatch, "the key does not select this variant", at))
        }
    }

    /// Checks text against its string type, its alphabet and its size.
    #[inline(always)]
    pub fn check_text(&self, c: &Constraints<'_>, text: &str, at: usize) -> Step {
        if !c.charset.has_all(text) {
            self.foreign_character(c.charset, text, at)?;
        }
        if !c.closed_alphabet().is_empty() {
            self.check_alphabet(c.alphabet, text, at)?;
        }
        let len = text.len();
        if c.charset == Charset::Octets || c.charset.multiplier() == Some(1) {
            self.check_size(c, len, at)
        } else if c.extensible || (c.is_plainly_root(len as u64) && len.div_ceil(4) as u64 >= c.min)
        {
            // However many of its octets are characters, the size is right.
            Ok(())
        } else {
            self.check_size(c, text.chars().count(), at)
        }
    }

    #[cold]
    #[inline(never)]
    fn foreign_character(&self, charset: Charset, text: &str, at: usize) -> Step {
        let common = |octet: u8| charset.has(octet.into()) || b"*@_&".contains(&octet);
        if self.lenient && charset == Charset::Printable && text.bytes().all(common) {
            return Ok(());
        }
        Err(self.fail(ErrorKind::Constraint, "a character is not in the string type", at))
    }

    #[inline(never)]
    fn check_alphabet(&self, alphabet: &[Interval], text: &str, at: usize) -> Step {
        if text.chars().all(|c| Interval::any_contains(alphabet, Wide::unsigned(c.into()))) {
            return Ok(());
        }
        self.tolerate(ErrorKind::Constraint, "a character is not in the permitted alphabet", at)
    }
}
