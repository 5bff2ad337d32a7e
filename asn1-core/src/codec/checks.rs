//! The constraint checks, which are the same in every rule and in both directions.

use super::{Call, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Interval, Wide};

const OUT_OF_RANGE: &str = "the integer is outside its range";

impl Call {
    /// Fails unless the call is lenient.
    #[inline(always)]
    pub fn tolerate(&self, kind: ErrorKind, text: &'static str, at: usize) -> Step {
        if self.lenient { Ok(()) } else { Err(self.fail(kind, text, at)) }
    }

    /// Checks a value against its range, and against the Rust type that is to hold it.
    #[inline(never)]
    pub fn check_integer(&self, c: &Constraints<'_>, value: Wide, at: usize) -> Step {
        if !c.holds(value) {
            Err(self.beyond_type(c, value.is_negative(), at))
        } else if c.permits(value) {
            Ok(())
        } else {
            self.tolerate(ErrorKind::Constraint, OUT_OF_RANGE, at)
        }
    }

    /// The same for a word, without arithmetic on 128 bits unless the range has gaps.
    #[cold]
    #[inline(never)]
    pub fn check_word(&self, c: &Constraints<'_>, word: u64, at: usize) -> Step {
        let negative = c.signed && (word as i64) < 0;
        let magnitude = if negative { !word } else { word };
        if magnitude.leading_zeros() + u32::from(c.width) < 64 + u32::from(c.signed) {
            return Err(self.beyond_type(c, negative, at));
        }
        if c.permits_word(word, c.signed) {
            return Ok(());
        }
        self.tolerate(ErrorKind::Constraint, OUT_OF_RANGE, at)
    }

    /// The checked word of big-endian `octets`, which are in two's complement if `signed`.
    #[inline]
    pub fn word_of(
        &self,
        c: &Constraints<'_>,
        octets: &[u8],
        signed: bool,
        at: usize,
    ) -> Step<u64> {
        let negative = signed && octets.first().is_some_and(|first| *first >= 0x80);
        let fill = if negative { u64::MAX } else { 0 };
        let mut word = fill;
        for octet in octets {
            if (word ^ fill) >> 56 != 0 {
                return Err(self.beyond_type(c, negative, at));
            }
            word = word << 8 | u64::from(*octet);
        }
        if negative != (c.signed && (word as i64) < 0) {
            return Err(self.beyond_type(c, negative, at));
        }
        if !c.is_plainly_root(word) {
            self.check_word(c, word, at)?;
        }
        Ok(word)
    }

    /// The error for a value below or above all that the Rust type holds. A stated bound fits
    /// that type, so on its side the value breaks the constraint too, which is what is reported.
    #[cold]
    #[inline(never)]
    pub fn beyond_type(&self, c: &Constraints<'_>, below: bool, at: usize) -> Fail {
        let bound = if below { c.bounds.lo } else { c.bounds.hi };
        if c.stated && !c.extensible && bound.is_finite() {
            self.fail(ErrorKind::Constraint, OUT_OF_RANGE, at)
        } else {
            self.fail(ErrorKind::Overflow, "the integer does not fit its Rust type", at)
        }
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
        if !c.closed_alphabet().is_empty() || c.detail.is_some() {
            self.check_alphabet(c, text, at)?;
        }
        let len = text.len();
        if c.charset == Charset::Octets || c.charset.multiplier() == Some(1) {
            self.check_size(c, len, at)
        } else if c.permits_all()
            || (c.is_plainly_root(len as u64) && len.div_ceil(4) as u64 >= c.min)
        {
            // However many of its octets are characters, the size is right.
            Ok(())
        } else {
            // `chars().count()` would add half a kilobyte of code for long texts.
            self.check_size(c, text.bytes().filter(|octet| octet & 0xc0 != 0x80).count(), at)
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
    fn check_alphabet(&self, c: &Constraints<'_>, text: &str, at: usize) -> Step {
        let has_all = |alphabet: &[Interval]| {
            alphabet.is_empty()
                || text.chars().all(|c| Interval::allow(alphabet, Wide::character(c)))
        };
        if [c.closed_alphabet(), c.detail().characters].into_iter().all(has_all) {
            return Ok(());
        }
        self.tolerate(ErrorKind::Constraint, "a character is not in the permitted alphabet", at)
    }
}
