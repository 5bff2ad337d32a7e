//! An INTEGER of any size (X.691 13), worked on as octets.

use super::bit_reader::{BitReader, not_canonical};
use super::bit_writer::BitWriter;
use super::integer::{IS_ROOT, NOT_ROOT};
use super::number::{EMPTY, PADDED, bits_for};
use super::string::Verbatim;
use crate::allow::Allow;
use crate::codec::{Backend, Contents, RawContents, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Wide};
use crate::types::integer::trim;

/// Receives an integer in its shortest two's complement form.
pub(super) type Receiver<'r, 'de> = &'r mut dyn FnMut(RawContents<'de, '_>) -> Step;

/// A number of any size plus a bound, in two's complement. It is never stored, so needs no heap.
struct Sum<'a> {
    /// The number's octets above its low sixteen. Two octets of `fill` come before them.
    high: &'a [u8],
    fill: u8,
    /// What the low octets add to the high ones, and the first octet that this changes.
    carry: i8,
    reach: usize,
    low: [u8; 16],
}

impl<'a> Sum<'a> {
    fn new(number: &'a [u8], signed: bool, bound: Wide) -> Self {
        let negative = signed && number.first().is_some_and(|first| *first >= 0x80);
        let (high, low) = number.split_at(number.len().saturating_sub(16));
        let fill = if negative { 0xff } else { 0 };
        let mut octets = [fill; 16];
        octets[16 - low.len()..].copy_from_slice(low);
        let [carry, low @ ..] = Wide::unsigned(u128::from_be_bytes(octets)).plus(bound).to_octets();
        let mut sum = Self { high, fill, carry: carry as i8, reach: 0, low };
        let passes_on = if sum.carry > 0 { 0xff } else { 0 };
        sum.reach = (0..high.len() + 2).rfind(|index| sum.given(*index) != passes_on).unwrap_or(0);
        sum
    }

    fn len(&self) -> usize {
        self.high.len() + 18
    }

    fn given(&self, index: usize) -> u8 {
        self.high.get(index.wrapping_sub(2)).copied().unwrap_or(self.fill)
    }

    fn octet(&self, index: usize) -> u8 {
        match index.checked_sub(self.high.len() + 2) {
            Some(index) => self.low.get(index).copied().unwrap_or(0),
            None if index < self.reach => self.given(index),
            None => self.given(index).wrapping_add_signed(self.carry),
        }
    }

    /// Where the shortest form starts.
    fn start(&self, signed: bool) -> usize {
        let last = self.len() - 1;
        let is_needed = |index: &usize| {
            let pair = [self.octet(*index), self.octet(index + 1)];
            if signed { trim(&pair).len() == 2 } else { pair[0] != 0 }
        };
        (0..last).find(is_needed).unwrap_or(last)
    }
}

/// The octets of a number that is not negative, without leading zeros, and the bits that it needs.
fn significant(octets: &[u8; 17]) -> (&[u8], usize) {
    let octets = &octets[octets.iter().position(|octet| *octet != 0).unwrap_or(16)..];
    let first = octets.first().copied().unwrap_or(0);
    (octets, 8 * (octets.len() - 1) + bits_for(first.into()) as usize)
}

/// The bits that the distance between the bounds needs.
fn span_bits(c: &Constraints<'_>) -> usize {
    significant(&c.bounds.hi.minus(c.bounds.lo).to_octets()).1
}

/// The integer that was found, saturated. Its first octets are enough to tell.
pub(super) fn wide_of(found: &RawContents<'_, '_>) -> Wide {
    let mut front = [0; 18];
    found.copy_to(&mut front);
    Wide::from_octets(&front[..found.len().min(18)], true)
}

/// Gives `take` the sum of `number` and `bound`.
fn add<'de>(
    found: RawContents<'de, '_>,
    number: &[u8],
    signed: bool,
    bound: Wide,
    take: Receiver<'_, 'de>,
) -> Step {
    let sum = Sum::new(number, signed, bound);
    let start = sum.start(true);
    let pieces = |sink: Sink<'_>| (start..sum.len()).for_each(|index| sink(&[sum.octet(index)]));
    take(found.with(Contents::Pieces(sum.len() - start, &pieces)))
}

/// Gives `take` the integer whose octets were found: its distance from `bound`, if there is one.
fn rebase<'de>(found: RawContents<'de, '_>, bound: Option<Wide>, take: Receiver<'_, 'de>) -> Step {
    if found.is_empty() {
        return Err(found.fail(ErrorKind::Malformed, EMPTY));
    }
    let mut front = [0; 2];
    found.copy_to(&mut front);
    let padded =
        found.len() > 1 && if bound.is_some() { front[0] == 0 } else { trim(&front).len() == 1 };
    if padded {
        found.cx.tolerate(Allow::PADDED_NUMBERS, ErrorKind::Malformed, PADDED, found.at)?;
    } else if bound.is_none_or(|bound| bound.is(Wide::ZERO) && front[0] < 0x80) {
        return take(found);
    } else if bound.is_some_and(|bound| bound.is(Wide::ZERO)) {
        let pieces = |sink: Sink<'_>| {
            sink(&[0]);
            found.stream(sink);
        };
        return take(found.with(Contents::Pieces(found.len() + 1, &pieces)));
    }
    found
        .contiguous(|number| add(found, number, bound.is_none(), bound.unwrap_or(Wide::ZERO), take))
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// An integer in its shortest two's complement form.
    pub fn integer(&mut self, c: &Constraints<'_>, contents: &[u8]) {
        let (value, lo, hi) = (Wide::from_octets(contents, true), c.bounds.lo, c.bounds.hi);
        let root = !c.extensible || c.is_root(value);
        if c.extensible {
            self.put((!root).into(), 1);
        }
        if !root || !lo.is_finite() {
            return self.octet_string(Constraints::NONE, contents);
        }
        if !hi.is_finite() {
            let offset = Sum::new(contents, true, Wide::ZERO.minus(lo));
            let start = offset.start(false);
            return self.string(Constraints::NONE, offset.len() - start, 8, |out, range| {
                range.for_each(|index| out.put(offset.octet(start + index).into(), 8));
            });
        }
        let (offset, bits) = (value.minus(lo), span_bits(c));
        if bits <= 64 {
            return self.constrained(offset.low() as u64, hi.minus(lo).low() as u64);
        }
        let offset = offset.to_octets();
        if Self::ALIGNED {
            let octets = significant(&offset).0;
            self.constrained(octets.len() as u64 - 1, bits.div_ceil(8) as u64 - 1);
            self.align();
            self.put_octets(octets);
        } else {
            self.put_bits(&offset, 17 * 8 - bits, 17 * 8);
        }
    }
}

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// Reads an integer. `input` is all that the reader reads from.
    pub fn integer(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        take: Receiver<'_, 'de>,
    ) -> Step {
        let root = !(c.extensible && self.bit()?);
        let mut checked = |found: RawContents<'de, '_>| {
            if Self::CANONICAL && !root && c.is_root(wide_of(&found)) {
                return Err(not_canonical(found.cx, IS_ROOT, found.at));
            }
            if c.extensible && root && !c.is_root(wide_of(&found)) {
                found.cx.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, NOT_ROOT, found.at)?;
            }
            take(found)
        };
        let (lo, hi) = (c.bounds.lo, c.bounds.hi);
        let bound = (root && lo.is_finite()).then_some(lo);
        let size = if bound.is_none() || !hi.is_finite() {
            self.size(Constraints::NONE, 8)?
        } else {
            let bits = span_bits(c);
            if !Self::ALIGNED || bits <= 16 {
                let mut offset = [0; 17];
                if bits <= 64 {
                    let word = self.constrained(hi.minus(lo).low() as u64)?;
                    offset = Wide::unsigned(word.into()).to_octets();
                } else {
                    for (index, octet) in offset.iter_mut().enumerate() {
                        *octet =
                            self.bits(bits.saturating_sub(8 * (16 - index)).min(8) as u32)? as u8;
                    }
                }
                return add(input, &offset, false, lo, &mut checked);
            }
            let octets = self.constrained(bits.div_ceil(8) as u64 - 1)? as usize + 1;
            self.align()?;
            super::length::Length::whole(octets)
        };
        self.deliver(input, Constraints::NONE, size, Verbatim(8), |found, _| {
            rebase(found, bound, &mut checked)
        })
    }
}
