//! Strings that fit a word, which are read and written as one bit-field (X.691 16 and 17).

use super::bit_reader::{BitReader, MOST, is_tuned};
use super::bit_writer::BitWriter;
use super::length::is_aligned;
use super::open_type::item_width;
use super::string::Verbatim;
use crate::codec::{Backend, Contents, RawContents, Step};
use crate::spec::{Charset, Constraints};

/// Whether every OCTET STRING or BIT STRING with these constraints is `bits` long, and a word holds it.
#[inline(always)]
fn is_fixed<R: Backend>(c: &Constraints<'_>, bits: u64) -> bool {
    is_tuned::<R>()
        && (c.exact && c.span == 0 && !c.extensible && c.detail.is_none())
        && matches!(c.charset, Charset::Octets)
        && (1..=64).contains(&bits)
        && c.min.wrapping_mul(item_width(c).into()) == bits
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// See `Encoder::fixed_string`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fixed_string(&mut self, c: &Constraints<'_>, word: u64, bits: u64) -> bool {
        if !is_fixed::<R>(c, bits) {
            return false;
        }
        if is_aligned(c, item_width(c)) {
            self.align();
        }
        self.put_long(word, bits as u32);
        true
    }
}

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// See `Decoder::fixed_string`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fixed_string(&mut self, c: &Constraints<'_>, bits: u64) -> Option<Step<u64>> {
        if !is_fixed::<R>(c, bits) {
            return None;
        }
        if is_aligned(c, item_width(c))
            && let Err(fail) = self.align()
        {
            return Some(Err(fail));
        }
        Some(self.long(bits as u32))
    }

    /// The same as [`Self::verbatim`] with items of one bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bit_string<T>(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        take: impl FnOnce(RawContents<'de, '_>, usize) -> Step<T>,
    ) -> Step<T> {
        if const { !is_tuned::<R>() } {
            return self.verbatim(input, c, 1, take);
        }
        let first = self.size(c, 1)?;
        let (start, bits) = (self.pos, first.count);
        let (stop, octets) = (start + bits, bits.div_ceil(8));
        let is_whole = !(first.more || first.is_rooted()) && bits > 0 && stop <= self.end;
        let is_lent = Self::ALIGNED
            && start.is_multiple_of(8)
            && self.window.before(start + 8 * octets, (8 * octets - bits) as u32) == 0;
        if !(is_whole && (is_lent || bits <= MOST as usize)) {
            return self
                .out_of_line(move |reader| reader.deliver(input, c, first, Verbatim(1), take));
        }
        self.pos = stop;
        let shifted;
        let contents = if is_lent {
            input.part(start / 8, start / 8 + octets)
        } else {
            shifted = (self.window.before(stop, bits as u32) << (64 - bits)).to_be_bytes();
            Contents::Passing(&shifted[..octets.min(8)])
        };
        take(input.with(contents), bits)
    }
}
