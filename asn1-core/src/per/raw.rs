//! Bits that are kept: those of one value for a `WithRaw`, and all that are left for a `Rest`.

use super::bit_reader::BitReader;
use super::length::Length;
use super::string::{Stretch, Verbatim};
use crate::codec::{Backend, Contents, Raw, RawContents, Remainder, Sink, Step, Take};
use crate::spec::Constraints;

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// Gives `take` the bits up to the end, without a last few that are zero. `is_first` if no bit
    /// of the message is before them.
    pub fn remainder<T>(
        &mut self,
        input: RawContents<'de, '_>,
        is_first: bool,
        take: impl Take<'de, T, Remainder>,
    ) -> Step<T> {
        let left = self.end - self.pos;
        // X.691 11.1: a message without bits is padded to a whole octet.
        let odd = if is_first && left == 8 { 8 } else { left % 8 };
        let is_padding = self.window.before(self.end, odd as u32) == 0;
        let stored = if is_padding { left - odd } else { left };
        if stored == 0 {
            return take(input.with(Contents::Lent(&[])), Remainder::OCTETS);
        }
        let extra_bits = left.wrapping_sub(stored.next_multiple_of(8)) as i8;
        let kept = Remainder { extra_bits, ..Remainder::kept(R::ID) };
        let (first, c) = (Length::whole(stored), Constraints::NONE);
        let value = self.deliver(input, c, first, Verbatim(1), |found, _| take(found, kept))?;
        self.pos = self.end;
        Ok(value)
    }

    /// Gives `take` the bits from `input.at` to the position, with zeros around them.
    pub fn raw<T>(&self, input: RawContents<'de, '_>, take: impl Take<'de, T, Raw>) -> Step<T> {
        let lead = if Self::ALIGNED && input.at < self.pos { input.at % 8 } else { 0 };
        let (start, bits) = (input.at - lead, self.pos - input.at + lead);
        // X.691 11.1: as a message, a value without bits is one octet.
        let len = bits.div_ceil(8).max(1);
        let trail = 8 * len - bits;
        let pieces = |sink: Sink<'_>| {
            let extent = Stretch { start, first: Length::whole(bits), total: bits };
            let mut lead = Some(lead);
            self.stream(extent, Verbatim(1), &mut |piece| match (lead.take(), piece) {
                (Some(lead), [first, rest @ ..]) => {
                    sink(&[first & (0xff >> lead)]);
                    sink(rest);
                }
                _ => sink(piece),
            });
        };
        let is_clear = |stop, bits: usize| self.window.before(stop, bits as u32) == 0;
        let contents = if bits == 0 {
            Contents::Lent(&[0])
        } else if Self::ALIGNED && is_clear(input.at, lead) && is_clear(start + 8 * len, trail) {
            input.part(start / 8, start / 8 + len)
        } else {
            Contents::Pieces(len, &pieces)
        };
        let raw = Raw { rules: R::ID, lead: lead as u8, trail: trail as u8 };
        take(Self::offered(input.with(contents)), raw)
    }
}
