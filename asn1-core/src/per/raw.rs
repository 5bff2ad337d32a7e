//! The bits of one value, as a `WithRaw` keeps them.

use super::length::Length;
use super::scan::Scan;
use super::string::{Extent, Verbatim};
use crate::codec::{Codec, Contents, Found, Raw, Sink, Step, Take};

impl<'de, R: Codec> Scan<'_, 'de, R> {
    /// Gives `take` the bits from `input.at` to the position, with zeros around them.
    pub fn raw<T>(&self, input: Found<'de, '_>, take: impl Take<'de, T, Raw>) -> Step<T> {
        let lead = if Self::ALIGNED && input.at < self.pos { input.at % 8 } else { 0 };
        let (start, bits) = (input.at - lead, self.pos - input.at + lead);
        // X.691 11.1: as a message, a value without bits is one octet.
        let len = bits.div_ceil(8).max(1);
        let trail = 8 * len - bits;
        let pieces = |sink: Sink<'_>| {
            let extent = Extent { start, first: Length::whole(bits), total: bits };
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
