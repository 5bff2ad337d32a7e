//! The whole numbers of which integers, lengths and indexes are made (X.691 11.5 to 11.8).

use super::bit_reader::{BitReader, is_tuned, mask, past_end};
use super::bit_writer::BitWriter;
use crate::allow::Allow;
use crate::codec::{Backend, Step};
use crate::error::ErrorKind;

/// The bits that hold every number up to `greatest`.
#[inline(always)]
pub(super) const fn bits_for(greatest: u64) -> u32 {
    u64::BITS - greatest.leading_zeros()
}

/// The octets that hold `number`: at least one.
#[inline(always)]
const fn octets_for(number: u64) -> u32 {
    (number | 1).ilog2() / 8 + 1
}

pub(super) const PADDED: &str = "the integer has a redundant leading octet";
pub(super) const EMPTY: &str = "the integer has no octets";

/// A number that was sent with its length.
pub(super) struct Counted {
    /// Its low 64 bits.
    pub word: u64,
    pub negative: bool,
    /// Whether all the bits above `word` only repeat the sign.
    pub fits: bool,
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// X.691 11.5: a number from 0 to `span`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn constrained(&mut self, number: u64, span: u64) {
        let mut bits = bits_for(span);
        if Self::ALIGNED && span >= 255 {
            bits = 8 * octets_for(span);
            if span > 0xffff {
                // Making room first saves a branch that would depend on the number.
                self.flush();
                self.put((octets_for(number) - 1).into(), bits_for((bits / 8 - 1).into()));
                bits = bits.min(8 * octets_for(number));
            }
            self.align();
        }
        self.put_long(number, bits);
    }

    /// X.691 11.7: a number that is not negative, after its length.
    pub fn semi_constrained(&mut self, number: u64) {
        self.counted(number, octets_for(number));
    }

    /// X.691 11.8: two's complement, after its length.
    pub fn unconstrained(&mut self, word: u64, signed: bool) {
        let magnitude = if signed && (word as i64) < 0 { !word } else { word };
        self.counted(word, bits_for(magnitude) / 8 + 1);
    }

    /// The length `octets`, and so many octets of `word`, of which a ninth is zero.
    #[inline]
    fn counted(&mut self, word: u64, octets: u32) {
        self.flush();
        self.align();
        if octets <= 5 {
            self.put(u64::from(octets) << (8 * octets) | word & mask(8 * octets), 8 * octets + 8);
        } else {
            let high = 8 * (octets - 4);
            self.put(u64::from(octets) << high | word >> 32 & mask(high), high + 8);
            self.put(word & mask(32), 32);
        }
    }

    /// The extension bit of an addition to a CHOICE or ENUMERATED, and its index as a normally
    /// small number (X.691 11.6).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn added_index(&mut self, index: u64) {
        if index < 64 {
            self.put(0x80 | index, 8);
        } else {
            self.out_of_line(move |writer| {
                writer.put(0b11, 2);
                writer.semi_constrained(index);
            });
        }
    }

    /// X.691 14 and 23: the index of one of the `roots` of a CHOICE or ENUMERATED.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn root_index(&mut self, index: u64, roots: u16, extensible: bool) {
        let span = u64::from(roots.saturating_sub(1));
        let mut bits = bits_for(span) + u32::from(extensible);
        if Self::ALIGNED && span >= 255 {
            self.put(0, extensible.into());
            self.align();
            bits = 8 * octets_for(span);
        }
        self.put(index, bits);
    }
}

impl<R: Backend> BitReader<'_, '_, R> {
    /// X.691 11.5: a number from 0 to `span`, or a spare code above that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn constrained(&mut self, span: u64) -> Step<u64> {
        if !Self::ALIGNED {
            return self.long(bits_for(span));
        } else if span <= 0xffff {
            return self.small(span);
        }
        let at = self.pos;
        let extra = 8 * self.bits(bits_for((octets_for(span) - 1).into()))? as u32;
        self.align()?;
        let number = self.long(extra + 8)?;
        if (number | 1) >> extra == 0 {
            self.cx.tolerate(Allow::PADDED_NUMBERS, ErrorKind::Malformed, PADDED, at)?;
        }
        Ok(number)
    }

    /// The same for a `span` below 64K, where a number has no length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn small(&mut self, span: u64) -> Step<u64> {
        let mut bits = bits_for(span);
        if Self::ALIGNED && span >= 255 {
            bits = 8 * octets_for(span);
            if const { is_tuned::<R>() } {
                return self.aligned(bits);
            }
            self.align()?;
        }
        self.bits(bits)
    }

    /// X.691 11.7, or if `signed` 11.8: a number after its length.
    pub fn counted(&mut self, signed: bool, at: usize) -> Step<Counted> {
        let length = self.length()?;
        if length.count == 0 {
            return Err(self.malformed(EMPTY, at));
        }
        // A number that is cut short fails where it starts, as it does for an `Integer`.
        if length.count > 7 && 8 * length.count > self.end - self.pos {
            return Err(past_end(self.cx, self.pos));
        }
        let first = length.count.min(7) as u32;
        let top = self.bits(8 * first)? << (64 - 8 * first);
        let negative = signed && (top as i64) < 0;
        let fill = if negative { u64::MAX } else { 0 };
        if (first > 1) & ((top ^ fill) >> (56 - u32::from(signed)) == 0) {
            self.cx.tolerate(Allow::PADDED_NUMBERS, ErrorKind::Malformed, PADDED, at)?;
        }
        let (mut word, mut fits) = ((top ^ fill) >> (64 - 8 * first) ^ fill, !length.more);
        for _ in 7..length.count {
            fits &= (word ^ fill) >> 56 == 0;
            word = word << 8 | self.bits(8)?;
        }
        Ok(Counted { word, negative, fits })
    }

    /// X.691 11.6: the index of an addition to a CHOICE or ENUMERATED.
    #[inline]
    pub fn added_index(&mut self) -> Step<u32> {
        if !self.bit()? {
            return Ok(self.bits(6)? as u32);
        }
        self.out_of_line(|reader| {
            let at = reader.pos;
            let Counted { word, fits, .. } = reader.counted(false, at)?;
            reader.refuse_if(fits && word < 64, "an index below 64 has the long form", at)?;
            u32::try_from(word).ok().filter(|_| fits).ok_or_else(|| {
                reader.cx.fail(ErrorKind::Overflow, "the index needs more than 32 bits", at)
            })
        })
    }

    /// X.691 14 and 23: the index of one of the `roots` of a CHOICE or ENUMERATED.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn root_index(&mut self, roots: u16) -> Step<usize> {
        let at = self.pos;
        let index = self.small(roots.saturating_sub(1).into())?;
        if index >= roots.into() {
            let text = "no item or alternative has this index";
            return Err(self.cx.fail(ErrorKind::Constraint, text, at));
        }
        Ok(index as usize)
    }
}
