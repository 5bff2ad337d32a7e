//! OCTET STRING and BIT STRING (X.691 16 and 17), and how any string's items reach a walk.

use super::bit_reader::{BitReader, MOST, Window, is_tuned};
use super::bit_writer::BitWriter;
use super::length::Length;
use super::septets::spread_all;
use super::shifted::shift;
use super::short::Room;
use crate::codec::{Backend, Contents, Erased, RawContents, Sink, Step, erased};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints};

/// The octets that are unpacked at a time.
const BLOCK: usize = 128;

/// Room for a block, and for the last wide store into it.
pub(super) type Buffer = [u8; BLOCK + 8];

/// How the items of a string are packed.
pub(super) trait Packing: Copy {
    /// The bits of an item in the encoding.
    fn width(&self) -> u32;

    /// The bits of an item as a walk gets it.
    fn unit(&self) -> u32;

    /// Whether those are the same bits.
    fn is_verbatim(&self) -> bool;

    /// Whether each item is the low seven bits of an octet.
    #[inline(always)]
    fn is_septets(&self) -> bool {
        false
    }

    /// Unpacks the `count` items at bit `pos`, and says whether all their codes are in use.
    fn unpack(&self, window: Window<'_>, pos: usize, count: usize, buffer: &mut Buffer) -> bool;
}

/// Items of so many bits, which only need shifting.
#[derive(Clone, Copy)]
pub(super) struct Verbatim(pub u32);

impl Packing for Verbatim {
    #[inline(always)]
    fn width(&self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn unit(&self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn is_verbatim(&self) -> bool {
        true
    }

    #[inline]
    fn unpack(
        &self,
        window: Window<'_>,
        mut pos: usize,
        count: usize,
        buffer: &mut Buffer,
    ) -> bool {
        let (stop, mut filled) = (pos + count * self.0 as usize, 0);
        while pos < stop
            && let Some(room) = buffer.get_mut(filled..filled + 8)
        {
            let bits = (stop - pos).min(MOST as usize);
            pos += bits;
            room.copy_from_slice(&(window.before(pos, bits as u32) << (64 - bits)).to_be_bytes());
            filled += MOST as usize / 8;
        }
        true
    }
}

/// Gives `sink` most of the `count` items at bit `pos`, and says how many. They are septets if
/// their `width` is 7, and otherwise verbatim.
#[inline(never)]
fn stream_long(bytes: &[u8], pos: usize, count: usize, width: usize, sink: Sink<'_>) -> usize {
    let (mut buffer, phase) = ([0; 4096], pos as u32 % 8);
    let mut packed = bytes.get(pos / 8..).unwrap_or(&[]);
    // Eight octets of the result come from `stride` of the input, and the one after those.
    let stride = if width == 7 { 7 } else { 8 };
    let words = (count * width / 8).min(packed.len().saturating_sub(1)) / stride;
    let mut left = words;
    while left > 0 {
        let words = left.min(buffer.len() / 8);
        let (room, block) = (&mut buffer[..8 * words], &packed[..=stride * words]);
        match (width, phase) {
            (7, _) => spread_all(room.as_chunks_mut().0, block, phase),
            (_, 0) => room.copy_from_slice(&block[..8 * words]),
            _ => shift(room, block, 8 - phase),
        }
        sink(room);
        (packed, left) = (&packed[stride * words..], left - words);
    }
    8 * stride * words / width
}

/// Where the items of a string are. They have all been found to be there.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: usize,
    pub first: Length,
    pub total: usize,
}

impl<R: Backend> BitWriter<'_, '_, R> {
    #[inline(always)]
    pub fn octet_string(&mut self, c: &Constraints<'_>, octets: &[u8]) {
        if !is_tuned::<R>() || c.extensible {
            self.any_octet_string(c, octets);
        } else if self.bounded_size(c, octets.len(), 8) {
            self.out_of_line(move |writer| writer.quick_octets(octets));
        } else {
            self.out_of_line(move |writer| {
                if octets.len() >= 128 {
                    return writer.any_octet_string(Constraints::NONE, octets);
                }
                writer.length(octets.len());
                writer.quick_octets(octets);
            });
        }
    }

    #[inline(always)]
    fn any_octet_string(&mut self, c: &Constraints<'_>, octets: &[u8]) {
        self.out_of_line(move |writer| {
            writer.string(c, octets.len(), 8, |writer, range| {
                writer.many_octets(octets.get(range).unwrap_or(&[]));
            });
        });
    }

    #[inline(always)]
    pub fn bit_string(&mut self, c: &Constraints<'_>, bits: Bits<'_>) {
        // X.691 16.3: named bits are padded to the least size that the root allows.
        let len = if c.named_bits { c.least_size_from(bits.len) } else { None }.unwrap_or(bits.len);
        self.out_of_line(move |writer| {
            writer.string(c, len, 1, |writer, range| {
                let mut next = range.start;
                if let Some(octets) = bits.head.get(next / 8..range.end / 8)
                    && octets.len() > 8
                {
                    writer.many_octets(octets);
                    next += 8 * octets.len();
                }
                while next < range.end {
                    let count = (range.end - next).min(8);
                    writer.put((bits.octet(next / 8) >> (8 - count)).into(), count as u32);
                    next += count;
                }
            });
        });
    }
}

impl<'s, 'de, R: Backend> BitReader<'s, 'de, R> {
    /// Passes the items of a string, of which `first` was the first determinant.
    #[inline]
    pub fn extent(&mut self, first: Length, width: u32) -> Step<Stretch> {
        Ok(Stretch { start: self.pos, first, total: self.pass(first, width)? })
    }

    /// Gives `sink` the items of `extent`, and says whether all their codes are in use.
    pub fn stream(&self, extent: Stretch, packing: impl Packing, sink: Sink<'_>) -> bool {
        let mut reader = Self::new(self.cx, self.window, extent.start, self.end);
        let (width, unit) = (packing.width() as usize, packing.unit() as usize);
        let (mut length, mut buffer, mut valid) = (extent.first, [0; BLOCK + 8], true);
        loop {
            let mut left = length.count;
            if packing.is_verbatim() && (reader.pos | (left * width)).is_multiple_of(8) {
                let start = reader.pos / 8;
                reader.pos += core::mem::take(&mut left) * width;
                sink(reader.window.bytes.get(start..reader.pos / 8).unwrap_or(&[]));
            }
            if is_tuned::<R>()
                && left * unit > 8 * BLOCK
                && (packing.is_verbatim() || packing.is_septets())
            {
                let count = stream_long(reader.window.bytes, reader.pos, left, width, sink);
                reader.pos += count * width;
                left -= count;
            }
            while left > 0 {
                let count = left.min((8 * BLOCK) >> unit.trailing_zeros());
                valid &= packing.unpack(reader.window, reader.pos, count, &mut buffer);
                sink(buffer.get(..(count * unit).div_ceil(8)).unwrap_or(&[]));
                reader.pos += count * width;
                left -= count;
            }
            match length.more.then(|| reader.length()) {
                Some(Ok(next)) => length = next,
                _ => return valid,
            }
        }
    }

    /// The items of `extent` if they can be had in one piece, or else the number of their octets.
    #[inline(always)]
    fn locate<'t>(
        &self,
        input: RawContents<'de, 't>,
        extent: Stretch,
        packing: impl Packing,
        buffer: &'t mut Buffer,
    ) -> Step<Result<Contents<'de, 't>, usize>> {
        let Stretch { start, first, total } = extent;
        let bits = (total as u64).saturating_mul(packing.unit().into());
        // Items without bits are not bounded by the input, and even counting them takes time.
        let limit = if packing.width() == 0 { self.cx.memory_left() } else { usize::MAX };
        let len = usize::try_from(bits.div_ceil(8)).ok().filter(|len| *len <= limit);
        let len = len.ok_or_else(|| self.cx.out_of_memory(input.at))?;
        if Self::ALIGNED && total == 0 {
            return Ok(Ok(Contents::Lent(&[])));
        }
        if packing.is_verbatim() && total == first.count && start.is_multiple_of(8) {
            let (start, unused) = (start / 8, (bits.wrapping_neg() % 8) as u32);
            if unused == 0 || self.window.before(8 * (start + len), unused) == 0 {
                let octets = input.with(input.part(start, start + len));
                return Ok(Ok(Self::offered(octets).contents));
            }
        }
        let (valid, contents) = if len <= BLOCK {
            let valid = packing.unpack(self.window, start, total, buffer);
            (valid, Ok(Contents::Passing(&buffer[..len])))
        } else {
            let uses_all = packing.is_verbatim() || (is_tuned::<R>() && packing.is_septets());
            (uses_all || self.stream(extent, packing, &mut |_| {}), Err(len))
        };
        if !valid {
            let text = "no character of the permitted alphabet has this index";
            return Err(input.fail(ErrorKind::Constraint, text));
        }
        Ok(contents)
    }

    /// Octets of the input as a walk gets them. In the unaligned variant they are whole only by
    /// chance, so they are never lent: what fails for some messages then fails for all.
    #[inline(always)]
    pub fn offered<'t>(found: RawContents<'de, 't>) -> RawContents<'de, 't> {
        match found.slice() {
            Some(octets) if !Self::ALIGNED => found.with(Contents::Passing(octets)),
            _ => found,
        }
    }

    /// Passes the items of a string, and gives `take` them and their number. `input` is all that
    /// the reader reads from, and `first` the determinant that it has just read.
    #[inline(always)]
    pub fn deliver<T>(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        first: Length,
        packing: impl Packing,
        take: impl FnOnce(RawContents<'de, '_>, usize) -> Step<T>,
    ) -> Step<T> {
        erased(take, |take| self.hand_over(input, c, first, packing, take))
    }

    /// The same, compiled once for all that take strings.
    #[inline(never)]
    fn hand_over(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        first: Length,
        packing: impl Packing,
        take: Erased<'de, '_, usize>,
    ) -> Step {
        let extent = self.extent(first, packing.width())?;
        first.check::<R>(self.cx, c, extent.total, input.at)?;
        if self.cx.skips_string::<R>(extent.total) {
            return take(input.with(Contents::Lent(&[])), 0);
        }
        let mut buffer = [0; BLOCK + 8];
        let pieces = |sink: Sink<'_>| _ = self.stream(extent, packing, sink);
        let contents = self.locate(input, extent, packing, &mut buffer)?;
        let contents = contents.unwrap_or_else(|len| Contents::Pieces(len, &pieces));
        take(input.with(contents), extent.total)
    }

    /// Reads a string of items of `width` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn verbatim<T>(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        width: u32,
        take: impl FnOnce(RawContents<'de, '_>, usize) -> Step<T>,
    ) -> Step<T> {
        if R::COMPACT {
            return erased(take, |take| self.compact_verbatim(input, c, width, take));
        }
        self.inlined_verbatim(input, c, width, take)
    }

    #[inline(never)]
    fn compact_verbatim(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        width: u32,
        take: Erased<'de, '_, usize>,
    ) -> Step {
        self.inlined_verbatim(input, c, width, take)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inlined_verbatim<T>(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        width: u32,
        take: impl FnOnce(RawContents<'de, '_>, usize) -> Step<T>,
    ) -> Step<T> {
        let first = self.size(c, width)?;
        let stop = self.pos + first.count * width as usize;
        if Self::ALIGNED
            && width >= 8
            && !(first.more || first.is_rooted())
            && self.pos.is_multiple_of(8)
            && stop <= self.end
        {
            let start = core::mem::replace(&mut self.pos, stop);
            return take(input.with(input.part(start / 8, stop / 8)), first.count);
        }
        if width == 8 && self.is_short(first, 8) {
            return take(
                input.with(self.short_octets(first.count, &mut { Room::EMPTY })),
                first.count,
            );
        }
        self.out_of_line(move |reader| reader.deliver(input, c, first, Verbatim(width), take))
    }
}
