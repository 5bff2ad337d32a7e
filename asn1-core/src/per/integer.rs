//! An INTEGER that is held in 64 bits (X.691 13).

use super::bit_reader::BitReader;
use super::bit_writer::BitWriter;
use super::number::Counted;
use crate::allow::Allow;
use crate::codec::{Backend, Call, Step};
use crate::error::ErrorKind;
use crate::spec::Constraints;

pub(super) const NOT_ROOT: &str = "the value is outside the root, and its extension bit is 0";

pub(super) const IS_ROOT: &str = "the value is in the root, and its extension bit is 1";

/// Checks a word that was sent as a value of the root.
fn check_root(call: &Call, c: &Constraints<'_>, word: u64, at: usize) -> Step {
    call.check_word(c, word, at)?;
    if c.extensible && !c.is_root_word(word, c.signed) {
        call.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, NOT_ROOT, at)?;
    }
    Ok(())
}

/// The same for one that was sent as its distance from the lower bound.
#[cold]
#[inline(never)]
fn check_offset(call: &Call, c: &Constraints<'_>, offset: u64, at: usize) -> Step {
    let greatest = if c.signed { i64::MAX as u64 } else { u64::MAX };
    if offset > greatest.wrapping_sub(c.min) {
        return Err(call.beyond_type(c, false, at));
    }
    check_root(call, c, c.min.wrapping_add(offset), at)
}

impl<R: Backend> BitWriter<'_, '_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word(&mut self, c: &Constraints<'_>, word: u64) {
        if c.extensible {
            let root = c.is_root_word(word, c.signed);
            self.put((!root).into(), 1);
            if !root {
                return self.unconstrained_word(word, c.signed);
            }
        }
        let offset = word.wrapping_sub(c.min);
        if c.exact {
            self.constrained(offset, c.span);
        } else if c.bounds.lo.is_finite() {
            self.out_of_line(move |writer| writer.semi_constrained(offset));
        } else {
            self.unconstrained_word(word, c.signed);
        }
    }

    #[inline(always)]
    fn unconstrained_word(&mut self, word: u64, signed: bool) {
        self.out_of_line(move |writer| writer.unconstrained(word, signed));
    }
}

impl<R: Backend> BitReader<'_, '_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word(&mut self, c: &Constraints<'_>) -> Step<u64> {
        let at = self.pos;
        let root = !(c.extensible && self.bit()?);
        if !root || !c.exact {
            return self.out_of_line(move |reader| reader.counted_word(c, root));
        }
        let offset = self.constrained(c.span)?;
        self.offset_word(c, offset, at)
    }

    #[inline(always)]
    fn offset_word(&self, c: &Constraints<'_>, offset: u64, at: usize) -> Step<u64> {
        if offset > c.span || c.detail.is_some() {
            check_offset(self.cx, c, offset, at)?;
        }
        Ok(c.min.wrapping_add(offset))
    }

    fn counted_word(&mut self, c: &Constraints<'_>, root: bool) -> Step<u64> {
        let at = self.pos - usize::from(c.extensible);
        let from_bound = root && c.bounds.lo.is_finite();
        let Counted { word, negative, fits } = self.counted(!from_bound, at)?;
        if fits && from_bound {
            return self.offset_word(c, word, at);
        }
        if !fits || negative != (c.signed && (word as i64) < 0) {
            return Err(self.cx.beyond_type(c, negative, at));
        }
        self.refuse_if(!root && c.is_root_word(word, c.signed), IS_ROOT, at)?;
        match c.is_plainly_root(word) {
            true => {}
            false if root => check_root(self.cx, c, word, at)?,
            false => self.cx.check_word(c, word, at)?,
        }
        Ok(word)
    }
}
