//! The constraint checks, which are the same in every rule and in both directions.

use super::{Call, Fail, Step, TERSE};
use crate::allow::Allow;
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Interval, Wide};

const OUT_OF_RANGE: &str = "the integer is outside its range";
const BEYOND_TYPE: &str = "the integer does not fit its Rust type";
/// A valid value that the Rust type cannot hold. The interpreter goes by the derived type.
pub(crate) const TOO_WIDE: &str = "the integer needs more bits than are kept for its type";
const FOREIGN: &str = "a character is not in the string type";

/// `chars().count()` would add half a kilobyte of code for long texts.
#[inline(always)]
fn characters(text: &str) -> usize {
    text.bytes().filter(|octet| octet & 0xc0 != 0x80).count()
}

impl Call {
    #[inline(always)]
    pub fn allows(&self, fault: Allow) -> bool {
        self.allow.get().contains(fault)
    }

    /// Fails unless `fault` is admitted.
    #[inline(always)]
    pub fn tolerate(&self, fault: Allow, kind: ErrorKind, text: &'static str, at: usize) -> Step {
        if self.allows(fault) { Ok(()) } else { Err(self.refuse(fault, kind, text, at)) }
    }

    /// Records an error that allowing `fault` would lift.
    #[inline(always)]
    pub fn refuse(&self, fault: Allow, kind: ErrorKind, text: &'static str, at: usize) -> Fail {
        if TERSE { self.fail(kind, text, at) } else { self.refuse_by_name(kind, text, at, fault) }
    }

    #[cold]
    #[inline(never)]
    fn refuse_by_name(&self, kind: ErrorKind, text: &'static str, at: usize, fault: Allow) -> Fail {
        self.fail(kind, text, at);
        self.offer(fault)
    }

    /// Adds to a decoding error that allowing `fault` would accept the input. Encoders stay strict,
    /// so their errors get no such hint.
    #[inline(always)]
    pub fn offer(&self, fault: Allow) -> Fail {
        if self.is_decoding { self.suggest(fault) } else { Fail }
    }

    /// Checks a value against its range, and against the Rust type that is to hold it.
    #[inline(never)]
    pub fn check_integer(&self, c: &Constraints<'_>, value: Wide, at: usize) -> Step {
        if !c.holds(value) {
            Err(self.beyond_type(c, value.is_negative(), at))
        } else if c.permits(value) {
            Ok(())
        } else {
            self.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, OUT_OF_RANGE, at)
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
        self.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, OUT_OF_RANGE, at)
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
            let is_valid = c.extensible || !bound.is_finite();
            self.fail(ErrorKind::Overflow, if is_valid { TOO_WIDE } else { BEYOND_TYPE }, at)
        }
    }

    /// Corrects the error of a word for the interpreter, whose user has no Rust type. The kind
    /// stays the one that a derived type gives.
    #[cfg(feature = "dynamic")]
    #[cold]
    pub(crate) fn explain_word(&self) -> Fail {
        if self.has_failed_with(BEYOND_TYPE) {
            // The range is just that of the word, as 0..255 is.
            self.reword(ErrorKind::Overflow, OUT_OF_RANGE);
        } else if !matches!(self.failure(), Some((ErrorKind::Constraint, _))) {
            return Fail;
        }
        self.offer(Allow::CONSTRAINTS)
    }

    #[inline(always)]
    pub fn check_size(&self, c: &Constraints<'_>, size: usize, at: usize) -> Step {
        if c.permits_size(size) { Ok(()) } else { self.wrong_size(size, at) }
    }

    /// Reports a size outside its constraint, unless that is admitted.
    #[cold]
    #[inline(never)]
    pub fn wrong_size(&self, size: usize, at: usize) -> Step {
        if self.allows(Allow::CONSTRAINTS) {
            return Ok(());
        }
        self.fail_counted(ErrorKind::Constraint, "a size of # is outside the constraint", size, at);
        Err(self.offer(Allow::CONSTRAINTS))
    }

    /// Checks that the key of an open type selects the variant at hand.
    #[inline(always)]
    pub fn check_selected(&self, variant: u16, at: usize) -> Step {
        if self.selected.get() == variant { Ok(()) } else { Err(self.key_mismatch(at)) }
    }

    #[inline(always)]
    pub fn key_mismatch(&self, at: usize) -> Fail {
        self.fail(ErrorKind::KeyMismatch, "the key does not select this variant", at)
    }

    /// Checks text against its string type, its alphabet and its size. `tuned` code is larger.
    #[inline(always)]
    pub fn check_text(&self, c: &Constraints<'_>, text: &str, tuned: bool, at: usize) -> Step {
        let may_be_long = tuned && c.min.saturating_add(c.span) > 64;
        if !if may_be_long { c.charset.has_all_of_long(text) } else { c.charset.has_all(text) } {
            return self.check_foreign_text(c, text, at);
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
            // UTF-8 has 1 to 4 octets a character, and both extremes meet the size, so there is no
            // need to count.
            Ok(())
        } else {
            self.check_size(c, characters(text), at)
        }
    }

    /// The same for text with a character that its string type does not have.
    #[cold]
    #[inline(never)]
    fn check_foreign_text(&self, c: &Constraints<'_>, text: &str, at: usize) -> Step {
        self.tolerate(Allow::CHARACTERS, ErrorKind::Constraint, FOREIGN, at)?;
        self.check_alphabet(c, text, at)?;
        self.check_size(c, characters(text), at)
    }

    /// Corrects the error of octets that are not UTF-8, where `charset` does not ask for that.
    #[cold]
    #[inline(never)]
    pub fn explain_text(&self, charset: Charset) -> Fail {
        if let Some((ErrorKind::Malformed, _)) = self.failure() {
            self.reword(ErrorKind::Constraint, FOREIGN);
            if charset.is_legacy() {
                self.reword(ErrorKind::Malformed, "the text is neither ASCII nor UTF-8");
            }
            self.suggest(Allow::CHARACTERS);
        }
        Fail
    }

    #[inline(never)]
    fn check_alphabet(&self, c: &Constraints<'_>, text: &str, at: usize) -> Step {
        let has_all = |alphabet: &[Interval]| {
            alphabet.is_empty()
                || text.chars().all(|c| Interval::allow(alphabet, Wide::character(c)))
        };
        let (fault, cause) = match c.detail().syntax.map(|check| check(text)) {
            Some(Err(cause)) => (Allow::CHARACTERS, cause),
            _ if [c.closed_alphabet(), c.detail().characters].into_iter().all(has_all) => {
                return Ok(());
            }
            _ => (Allow::CONSTRAINTS, "a character is not in the permitted alphabet"),
        };
        self.tolerate(fault, ErrorKind::Constraint, cause, at)
    }
}
