//! The codes of the characters of a known-multiplier string (X.691 30.5.2 to 30.5.4).

use super::bit_reader::{MOST, Window, mask};
use super::number::bits_for;
use super::septets::spread;
use super::string::{Buffer, Packing, Verbatim};
use crate::spec::{Charset, Constraints, Interval};

/// The characters of a string type that has only ASCII, a bit for each.
const fn ascii_set(charset: Charset) -> u128 {
    let (mut set, mut code) = (0, 0);
    while code < 128 {
        set |= (charset.has(code) as u128) << code;
        code += 1;
    }
    set
}

#[inline(always)]
fn ends(interval: &Interval) -> (u32, u32) {
    (interval.lo.low() as u32, interval.hi.low() as u32)
}

/// What is sent for a character.
#[derive(Clone, Copy)]
enum CharacterMapping<'a> {
    /// Its own value.
    Value,
    /// Its place in this set of ASCII characters.
    AsciiIndex(u128),
    /// Its place in these sorted intervals.
    Index(&'a [Interval]),
}

/// The effective permitted alphabet of a known-multiplier string.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    width: u32,
    unit: u32,
    code: CharacterMapping<'a>,
}

impl<'a> Alphabet<'a> {
    /// The width of a character that is sent as its value, if the constraint plainly makes it so.
    #[inline(always)]
    pub fn plain_width(c: &Constraints<'_>, aligned: bool) -> Option<u32> {
        match c.charset {
            _ if !c.closed_alphabet().is_empty() => None,
            Charset::Printable | Charset::Visible | Charset::Ia5 => Some(7 + u32::from(aligned)),
            Charset::Bmp => Some(16),
            Charset::Universal => Some(32),
            _ => None,
        }
    }

    #[inline]
    pub fn new(c: &Constraints<'a>, aligned: bool) -> Self {
        let unit = 8 * c.charset.multiplier().unwrap_or(1) as u32;
        match Self::plain_width(c, aligned) {
            Some(width) => Self { width, unit, code: CharacterMapping::Value },
            None => Self::permitted(c, unit, aligned),
        }
    }

    fn permitted(c: &Constraints<'a>, unit: u32, aligned: bool) -> Self {
        let intervals = c.closed_alphabet();
        let (count, greatest, code) = if unit == 8 {
            let mut set = match c.charset {
                Charset::Numeric => const { ascii_set(Charset::Numeric) },
                Charset::Printable => const { ascii_set(Charset::Printable) },
                Charset::Visible => const { ascii_set(Charset::Visible) },
                _ => u128::MAX,
            };
            // An interval can span characters that the string type does not have.
            let from = |code: u32| u128::MAX.checked_shl(code).unwrap_or(0);
            if !intervals.is_empty() {
                set &= intervals
                    .iter()
                    .map(ends)
                    .fold(0, |all, (lo, hi)| all | from(lo) & !from(hi.saturating_add(1)));
            }
            (set.count_ones().into(), (set | 1).ilog2(), CharacterMapping::AsciiIndex(set))
        } else {
            let count: u64 =
                intervals.iter().map(ends).map(|(lo, hi)| u64::from(hi - lo) + 1).sum();
            (
                count,
                intervals.last().map_or(0, |last| ends(last).1),
                CharacterMapping::Index(intervals),
            )
        };
        let bits = bits_for(count.saturating_sub(1)).min(unit);
        let width = if aligned { bits.next_power_of_two() } else { bits };
        let fits = u64::from(greatest) <= mask(width);
        Self { width, unit, code: if fits { CharacterMapping::Value } else { code } }
    }

    /// What is sent for `character`, which the alphabet has.
    #[inline]
    pub fn code(&self, character: u32) -> u64 {
        match self.code {
            CharacterMapping::Value => character.into(),
            CharacterMapping::AsciiIndex(set) => {
                (set & ((1 << (character % 128)) - 1)).count_ones().into()
            }
            CharacterMapping::Index(intervals) => intervals
                .iter()
                .map(ends)
                .map(|(lo, hi)| u64::from(character.min(hi.saturating_add(1)).saturating_sub(lo)))
                .sum(),
        }
    }
}

/// The character at `index` of `intervals`.
fn nth(intervals: &[Interval], mut index: u32) -> Option<u32> {
    for (lo, hi) in intervals.iter().map(ends) {
        if index <= hi - lo {
            return Some(lo + index);
        }
        index -= hi - lo + 1;
    }
    None
}

impl Packing for Alphabet<'_> {
    #[inline(always)]
    fn width(&self) -> u32 {
        self.width
    }

    #[inline(always)]
    fn unit(&self) -> u32 {
        self.unit
    }

    #[inline(always)]
    fn is_verbatim(&self) -> bool {
        self.width == self.unit && matches!(self.code, CharacterMapping::Value)
    }

    #[inline(always)]
    fn is_septets(&self) -> bool {
        matches!(self, Self { width: 7, unit: 8, code: CharacterMapping::Value })
    }

    fn unpack(
        &self,
        window: Window<'_>,
        mut pos: usize,
        count: usize,
        buffer: &mut Buffer,
    ) -> bool {
        if self.is_verbatim() {
            return Verbatim(self.width).unpack(window, pos, count, buffer);
        }
        if self.is_septets() {
            let stop = pos + 7 * count;
            for room in buffer.as_chunks_mut::<8>().0.iter_mut().take(count.div_ceil(8)) {
                let bits = (stop - pos).min(MOST as usize) as u32;
                pos += bits as usize;
                *room = spread(window.before(pos, bits) << (MOST - bits)).to_be_bytes();
            }
            return true;
        }
        // With more than 64 ASCII characters the values would fit, so an index is below that.
        let mut table = [u8::MAX; 64];
        if let CharacterMapping::AsciiIndex(mut set) = self.code {
            for character in table.iter_mut().take(set.count_ones() as usize) {
                *character = set.trailing_zeros() as u8;
                set &= set - 1;
            }
        }
        let (octets, mut valid) = (self.unit as usize / 8, true);
        for index in 0..count {
            pos += self.width as usize;
            let code = window.before(pos, self.width) as u32;
            let character = match self.code {
                CharacterMapping::Value => Some(code),
                CharacterMapping::AsciiIndex(_) => {
                    table.get(code as usize).filter(|octet| octet.is_ascii()).map(|c| (*c).into())
                }
                CharacterMapping::Index(intervals) => nth(intervals, code),
            };
            valid &= character.is_some();
            if let Some(room) = buffer.get_mut(index * octets..index * octets + 4) {
                room.copy_from_slice(&(character.unwrap_or(0) << (32 - self.unit)).to_be_bytes());
            }
        }
        valid
    }
}
