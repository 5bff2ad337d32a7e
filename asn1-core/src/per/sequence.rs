//! The preamble and the extension additions of a SEQUENCE or SET (X.691 19 and 21).

use super::bit_reader::{self, BitReader, is_tuned, past_end};
use super::bit_writer::{self, BitWriter};
use crate::codec::{Additions, Backend, Contents, Presence, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::Head;

/// The `count` presence bits from `place` on, which are at most those of one put.
#[inline(always)]
fn presence_bits(words: &[u64], place: usize, count: u32) -> u64 {
    let word = |index: usize| words.get(index).copied().unwrap_or(0);
    let (index, skip) = (place / 64, (place % 64) as u32);
    let mut top = word(index) << skip;
    if skip + count > 64 {
        top |= word(index + 1) >> (64 - skip);
    }
    top >> 1 >> (63 - count)
}

/// The presence bits `start..start + count`, in runs that fit one put.
#[inline]
fn runs(words: &[u64], start: usize, count: usize) -> impl Iterator<Item = (u64, u32)> {
    (0..count).step_by(bit_writer::MOST as usize).map(move |done| {
        let bits = (count - done).min(bit_writer::MOST as usize) as u32;
        (presence_bits(words, start + done, bits), bits)
    })
}

/// Gives a rare path a copy of `presence`. Were its address passed, the usual path would have to
/// keep it in memory.
#[inline(always)]
pub(super) fn with_copy<R: Backend, T>(
    presence: &Presence<'_>,
    then: impl FnOnce(&Presence<'_>) -> T,
) -> T {
    if const { !is_tuned::<R>() } {
        return then(presence);
    }
    let copy;
    let words = match *presence.words {
        [word] => {
            copy = [word];
            &copy
        }
        _ => presence.words,
    };
    then(&Presence { words, unknown: presence.unknown })
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// Writes the extension bit and the root's presence bits, and says whether additions follow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn preamble(&mut self, head: Head, presence: &Presence<'_>) -> bool {
        let (words, optionals) = (presence.words, usize::from(head.optionals));
        let known = if u32::from(head.additions) <= bit_writer::MOST {
            presence_bits(words, optionals, head.additions.into()) != 0
        } else {
            runs(words, optionals, head.additions.into()).any(|(bits, _)| bits != 0)
        };
        let unknown = presence.unknown.is_some_and(|(_, bytes)| !bytes.is_empty());
        let extended = head.extensible && (known || unknown);
        let count = u32::from(head.optionals);
        if count >= bit_writer::MOST {
            self.put(extended.into(), head.extensible.into());
            self.out_of_line(move |writer| writer.presence(words, 0, optionals));
        } else if count > 0 || head.extensible {
            let bits = u64::from(extended) << count | presence_bits(words, 0, count);
            self.put(bits, count + u32::from(head.extensible));
        }
        extended
    }

    fn presence(&mut self, words: &[u64], start: usize, count: usize) {
        runs(words, start, count).for_each(|(bits, count)| self.put(bits, count));
    }

    /// X.691 19.8: the presence bits of the additions, after their number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bitmap(&mut self, head: Head, presence: &Presence<'_>) {
        let (start, known) = (usize::from(head.optionals), u32::from(head.additions));
        let &Presence { words, unknown } = presence;
        if unknown.is_none() && (1..=bit_writer::MOST - 7).contains(&known) {
            let bits = presence_bits(words, start, known);
            return self.put(u64::from(known - 1) << known | bits, 7 + known);
        }
        with_copy::<R, _>(presence, |presence| {
            self.out_of_line(move |writer| writer.any_bitmap(start, known as usize, presence));
        });
    }

    /// The same for the `known` bits from `start` on, and those of any unknown additions.
    #[inline(always)]
    fn any_bitmap(&mut self, start: usize, known: usize, presence: &Presence<'_>) {
        let (kept, bytes) = presence.unknown.unwrap_or((Additions::plain(R::ID), &[]));
        // X.691 11.9.3.4: a normally small length.
        match known + usize::from(kept.count) {
            count @ ..=64 => self.put(count.saturating_sub(1) as u64, 7),
            count => {
                self.put(1, 1);
                self.length(count);
            }
        }
        self.presence(presence.words, start, known);
        self.put_bits(bytes, kept.lead(), kept.lead() + usize::from(kept.count));
    }

    /// The unknown additions themselves, each with its length.
    pub fn unknown_additions(&mut self, kept: Additions, bytes: &[u8]) {
        self.align();
        self.put_bits(bytes, kept.tail as usize, (8 * bytes.len()).saturating_sub(kept.trail()));
    }
}

/// Presence bits in the input: those of the root, and then those of the additions.
#[derive(Clone, Copy, Default)]
pub struct Bitmap {
    /// The first of them, at the top.
    first: u64,
    start: usize,
    count: usize,
}

impl Bitmap {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(super) fn get(self, window: bit_reader::Window<'_>, slot: u16) -> bool {
        if u32::from(slot) < bit_reader::MOST {
            self.first >> (63 - slot) & 1 != 0
        } else {
            usize::from(slot) < self.count
                && window.before(self.start + usize::from(slot) + 1, 1) != 0
        }
    }

    #[inline]
    pub(super) fn is_clear(self, window: bit_reader::Window<'_>) -> bool {
        self.first == 0 && window.ones(self.start, self.start + self.count) == 0
    }
}

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// Reads the extension bit and the root's presence bits, as one field where they fit one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn preamble(&mut self, head: Head) -> Step<(bool, Bitmap)> {
        let count = u32::from(head.optionals);
        if !(is_tuned::<R>() && head.extensible && (1..bit_reader::MOST).contains(&count)) {
            return Ok((head.extensible && self.bit()?, self.presence(count as usize)?));
        }
        let start = self.pos + 1;
        if start + count as usize > self.end {
            return Err(past_end(self.cx, start.min(self.end)));
        }
        self.pos = start + count as usize;
        let bits = self.before(self.pos, count + 1);
        Ok((
            bits >> count != 0,
            Bitmap { first: bits << (64 - count), start, count: count as usize },
        ))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn presence(&mut self, count: usize) -> Step<Bitmap> {
        if count == 0 {
            return Ok(Bitmap::default());
        }
        let (start, bits) = (self.pos, count.min(bit_reader::MOST as usize));
        self.skip(count)?;
        let first = self.before(start + bits, bits as u32) << (64 - bits);
        Ok(Bitmap { first, start, count })
    }

    /// X.691 19.8: the presence bits of the additions, after their number.
    #[inline(always)]
    pub fn bitmap(&mut self) -> Step<Bitmap> {
        if const { !Self::CANONICAL } {
            return self.any_bitmap();
        }
        let (at, bitmap) = (self.pos, self.any_bitmap()?);
        let text = "the extension bit is set, and no addition is present";
        self.refuse_if(bitmap.is_clear(self.window), text, at).map(|()| bitmap)
    }

    #[inline(always)]
    fn any_bitmap(&mut self) -> Step<Bitmap> {
        if is_tuned::<R>()
            && self.pos + 7 <= self.end
            && let count @ ..64 = self.window.before(self.pos + 7, 7)
        {
            self.pos += 7;
            return self.presence(count as usize + 1);
        }
        self.out_of_line(|reader| {
            let at = reader.pos;
            if !reader.bit()? {
                let count = reader.bits(6)? as usize + 1;
                return reader.presence(count);
            }
            match reader.length()? {
                length if length.more => {
                    Err(reader.cx.fail(ErrorKind::Overflow, "there are 16K additions or more", at))
                }
                length if length.count == 0 => Err(reader.malformed("the bitmap is empty", at)),
                length => {
                    reader.refuse_if(
                        length.count <= 64,
                        "a count of up to 64 additions has the long form",
                        at,
                    )?;
                    reader.presence(length.count)
                }
            }
        })
    }

    /// Passes the additions whose bits follow the `known` ones of `bitmap`. `input` is all that
    /// the reader reads from.
    pub fn unknown_additions<'t>(
        &mut self,
        input: RawContents<'de, 't>,
        bitmap: Bitmap,
        known: usize,
    ) -> Step<(RawContents<'de, 't>, Additions)> {
        let start = bitmap.start + known;
        let kept = Additions { count: (bitmap.count - known) as u16, ..Additions::plain(R::ID) };
        let present = self.window.ones(start, bitmap.start + bitmap.count);
        if present == 0 {
            return Ok((input.with(Contents::Lent(&[])), kept));
        }
        self.align()?;
        let tail = u32::try_from(self.pos - (start & !7)).map_err(|_| {
            input.fail(ErrorKind::Overflow, "the known additions take 512 MiB or more")
        })?;
        for _ in 0..present {
            let length = self.open_length()?;
            self.pass(length, 8)?;
        }
        let margins = (((start % 8) << 4) | (self.pos.wrapping_neg() % 8)) as u8;
        let found = input.with(input.part(start / 8, self.pos.div_ceil(8)));
        Ok((Self::offered(found), Additions { margins, tail, ..kept }))
    }
}
