//! Reads bit-fields, each with one load.

use super::watch::Watch;
use crate::codec::{Backend, Call, Context, Fail, Slot, Step};
use crate::error::ErrorKind;
use crate::short::PAYS;

/// The most bits of one [`BitReader::bits`].
pub(super) const MOST: u32 = 56;

/// Whether the rules have the quick paths for what is usual. Compact code has only the general ones.
#[inline(always)]
pub(super) const fn is_tuned<R: Backend>() -> bool {
    PAYS && !R::COMPACT
}

/// Ones in the low `bits`, which are fewer than 64.
#[inline(always)]
pub(super) const fn mask(bits: u32) -> u64 {
    (1 << bits) - 1
}

/// Octets from which any bit-field can be loaded.
#[derive(Clone, Copy)]
pub(super) struct Window<'s> {
    pub bytes: &'s [u8],
    /// If there are too few `bytes` for a load, all of them, followed by zeros.
    pub short: u64,
}

impl<'s> Window<'s> {
    #[inline(always)]
    pub fn new(bytes: &'s [u8]) -> Self {
        Self { bytes, short: if bytes.len() < 8 { padded(bytes) } else { 0 } }
    }

    /// The `bits` that end at bit `stop`.
    ///
    /// The word that ends with the field is loaded, so the end of the input is no special case.
    #[inline]
    pub fn before(self, stop: usize, bits: u32) -> u64 {
        let last = (stop.wrapping_add(7) / 8).max(8);
        // An `Option` of a reference here would leave a test for null in every read.
        let word = if last <= self.bytes.len() {
            u64::from_be_bytes(self.bytes[last - 8..last].try_into().unwrap_or_default())
        } else {
            self.short
        };
        word.wrapping_shr((last * 8).wrapping_sub(stop) as u32) & mask(bits)
    }

    /// The same for at most nine `bits`. Where the place in the octet is known when compiling, as
    /// it is after an aligned field, this is one load and a constant shift.
    #[inline(always)]
    pub fn few_before(self, stop: usize, bits: u32) -> u64 {
        let last = stop.wrapping_sub(1) / 8;
        let pair = match self.bytes.get(..=last) {
            Some([.., high, low]) => u16::from_be_bytes([*high, *low]),
            Some([only]) => u16::from(*only),
            _ => 0,
        };
        u64::from(pair) >> (stop.wrapping_neg() % 8) & mask(bits)
    }

    /// The bits from `start` on at the top of a word: at least [`MOST`], and 64 from the start
    /// of an octet. Those past the end mean nothing.
    #[inline(always)]
    pub fn after(self, start: usize) -> u64 {
        let first = (start / 8).min(self.bytes.len().saturating_sub(8));
        let octets = self.bytes.get(first..).and_then(<[u8]>::first_chunk);
        let word = octets.map_or(self.short, |octets| u64::from_be_bytes(*octets));
        word.wrapping_shl((start - 8 * first) as u32)
    }

    /// How many of the bits `start..stop` are set.
    pub fn ones(self, mut start: usize, stop: usize) -> usize {
        let mut ones = 0;
        while start < stop {
            let bits = (stop - start).min(MOST as usize);
            start += bits;
            ones += self.before(start, bits as u32).count_ones() as usize;
        }
        ones
    }
}

/// Fewer than eight octets at the top of a word, by loads that overlap in place of a loop.
#[inline]
fn padded(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    let word = match (bytes.first_chunk(), bytes.last_chunk(), bytes) {
        (Some(first), Some(last), _) => {
            u64::from(u32::from_le_bytes(*first))
                | u64::from(u32::from_le_bytes(*last)) << (8 * (len - 4))
        }
        (_, _, [first, ..]) => {
            let octet = |index: usize| u32::from(bytes[index]) << (8 * index);
            u64::from(u32::from(*first) | octet(len / 2) | octet(len - 1))
        }
        _ => 0,
    };
    word.swap_bytes()
}

/// A place in the input. Always `pos <= end`, and in the aligned variant `end` is a whole octet.
pub(super) struct BitReader<'s, 'de, R: Backend> {
    pub cx: &'s Context<'de>,
    pub window: Window<'s>,
    pub pos: usize,
    /// Where the input ends, or the innermost open type.
    pub end: usize,
    /// A [`Watch`].
    pub watch: R::Watch,
}

#[cold]
#[inline(never)]
pub(super) fn past_end(cx: &Context<'_>, at: usize) -> Fail {
    if cx.enclosures.get() > 0 {
        cx.fail(ErrorKind::Malformed, "the value is longer than the length around it", at)
    } else {
        cx.fail(ErrorKind::Truncated, "the input ends inside the value", at)
    }
}

#[cold]
pub(super) fn not_canonical(cx: &Call, text: &'static str, at: usize) -> Fail {
    cx.fail(ErrorKind::NotCanonical, text, at)
}

pub(super) const PADDING: &str = "a bit of padding is set";

#[inline(never)]
fn run<'s, 'de, R: Backend, T>(
    cx: &'s Context<'de>,
    bytes: &'s [u8],
    pos: usize,
    end: usize,
    watch: R::Watch,
    work: impl FnOnce(&mut BitReader<'s, 'de, R>) -> Step<T>,
) -> Step<(T, usize, R::Watch)> {
    let mut reader = BitReader { cx, window: Window::new(bytes), pos, end, watch };
    Ok((work(&mut reader)?, reader.pos, reader.watch))
}

impl<'s, 'de, R: Backend> BitReader<'s, 'de, R> {
    pub const ALIGNED: bool = R::ID.is_aligned();
    pub const CANONICAL: bool = R::ID.is_canonical();

    #[inline(always)]
    pub fn new(cx: &'s Context<'de>, window: Window<'s>, pos: usize, end: usize) -> Self {
        Self { cx, window, pos, end, watch: Slot::of(Watch::OFF.0) }
    }

    /// Does `work` out of line, on a copy of the state.
    #[inline(always)]
    pub fn out_of_line<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let Self { cx, window, pos, end, watch } = *self;
        let (value, pos, watch) = run(cx, window.bytes, pos, end, watch, work)?;
        self.pos = pos;
        // Only then can it have changed. Saying so lets it fold away in a type without a SET OF.
        if self.is_watching() {
            self.watch = watch;
        }
        Ok(value)
    }

    /// Passes over `bits`, which are at most those of a fragment.
    #[inline(always)]
    pub fn skip(&mut self, bits: usize) -> Step {
        if self.pos + bits > self.end {
            return Err(past_end(self.cx, self.pos));
        }
        self.pos += bits;
        Ok(())
    }

    /// Reads at most [`MOST`] bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bits(&mut self, bits: u32) -> Step<u64> {
        self.skip(bits as usize)?;
        Ok(self.before(self.pos, bits))
    }

    /// The `bits` that end at bit `stop`.
    #[inline(always)]
    pub fn before(&self, stop: usize, bits: u32) -> u64 {
        if const { Self::ALIGNED && is_tuned::<R>() } && bits <= 9 {
            return self.window.few_before(stop, bits);
        }
        self.window.before(stop, bits)
    }

    /// Reads 8 or 16 `bits`, which in the aligned variant start on an octet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn aligned(&mut self, bits: u32) -> Step<u64> {
        self.align()?;
        if const { !(Self::ALIGNED && is_tuned::<R>()) } {
            return self.bits(bits);
        }
        let (first, stop) = (self.pos / 8, self.pos + bits as usize);
        let number = match self.window.bytes.get(first..first + bits as usize / 8) {
            Some([octet]) if stop <= self.end => u16::from(*octet),
            Some([high, low]) if stop <= self.end => u16::from_be_bytes([*high, *low]),
            _ => return Err(past_end(self.cx, self.pos)),
        };
        self.pos = stop;
        Ok(number.into())
    }

    /// The same for up to 64 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn long(&mut self, bits: u32) -> Step<u64> {
        self.skip(bits as usize)?;
        if bits <= MOST {
            return Ok(self.window.before(self.pos, bits));
        }
        Ok(self.window.before(self.pos - 32, bits - 32) << 32 | self.window.before(self.pos, 32))
    }

    #[inline(always)]
    pub fn bit(&mut self) -> Step<bool> {
        let at = self.pos;
        self.skip(1)?;
        Ok(at / 8 < self.window.bytes.len() && self.window.bytes[at / 8] << (at % 8) >= 0x80)
    }

    /// Passes the padding to an octet boundary, in the aligned variant. Some senders leave other
    /// bits than zeros there, so only canonical PER looks at it.
    #[inline(always)]
    pub fn align(&mut self) -> Step {
        if const { Self::ALIGNED && Self::CANONICAL } {
            if self.padding() != 0 {
                return Err(not_canonical(self.cx, PADDING, self.pos));
            }
            self.watch = Slot::of(Watch(self.watch.get()).noting(self.pos).0);
        }
        if Self::ALIGNED {
            self.pos = (self.pos + 7) & !7;
        }
        Ok(())
    }

    /// The bits up to the next octet boundary.
    #[inline(always)]
    fn padding(&self) -> u8 {
        const MASKS: [u8; 8] = [0, 0x7f, 0x3f, 0x1f, 0x0f, 7, 3, 1];
        self.window.bytes.get(self.pos / 8).map_or(0, |octet| octet & MASKS[self.pos % 8])
    }

    /// Whether [`Self::align`] has nothing to do but to move on.
    #[inline(always)]
    pub fn has_plain_padding(&self) -> bool {
        !(Self::ALIGNED && Self::CANONICAL) || (self.padding() == 0 && !self.is_watching())
    }

    /// Whether the next padding is the first in an element of a SET OF.
    #[inline(always)]
    fn is_watching(&self) -> bool {
        Watch(self.watch.get()) == Watch::WAITING
    }

    /// Refuses, in canonical PER, a form that `is_other` than the encoder's.
    #[inline(always)]
    pub fn refuse_if(&self, is_other: bool, text: &'static str, at: usize) -> Step {
        if Self::CANONICAL && is_other { Err(not_canonical(self.cx, text, at)) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn malformed(&self, text: &'static str, at: usize) -> Fail {
        self.cx.fail(ErrorKind::Malformed, text, at)
    }
}
