//! Packs and unpacks [short strings](crate::short) of octets and of seven-bit characters.

use super::bit_reader::{BitReader, Window, is_tuned, mask};
use super::bit_writer::BitWriter;
use super::length::Length;
use super::septets::{spread, squeeze};
use crate::codec::{Backend, Contents};
use crate::short::{TEXT, pieces};
use crate::types::real::quick::Quick;

/// The most items of a short string.
const SHORT: usize = 64;

impl<R: Backend> BitWriter<'_, '_, R> {
    /// The same as [`Self::put_octets`].
    #[inline(always)]
    pub fn quick_octets(&mut self, octets: &[u8]) {
        self.flush();
        let (len, phase) = (octets.len(), self.used);
        if len < 8 {
            let bits = 8 * len as u32;
            self.acc = self.acc << bits | Window::new(octets).short >> 8 >> (56 - bits);
            self.used += bits;
            return self.flush();
        }
        let (true, Some(room)) = (len <= SHORT, self.out.ahead::<{ SHORT + 1 }>(self.pos)) else {
            return self.out_of_line(move |writer| writer.put_octets(octets));
        };
        if Self::ALIGNED && phase == 0 {
            pieces::<8>(octets, SHORT / 8, 8, |at, piece| room[at..at + 8].copy_from_slice(&piece));
        } else {
            room[0] = ((self.acc << 8 | u64::from(octets[0])) >> phase) as u8;
            // Each word completes seven octets, and the next overwrites the eighth.
            pieces(octets, SHORT / 7, 7, |at, piece| {
                let word = u64::from_be_bytes(piece) << (8 - phase);
                room[at + 1..at + 9].copy_from_slice(&word.to_be_bytes());
            });
        }
        (self.pos, self.acc) = (self.pos + len, octets[len - 1].into());
    }

    /// A REAL after its length.
    #[inline(always)]
    pub fn quick_real(&mut self, Quick { head: [len, first, exponent], mantissa, octets }: Quick) {
        let (head, low) = (u32::from_be_bytes([0, len, first, exponent]), 8 * octets.min(4));
        let high = 8 * octets - low;
        self.flush();
        self.align();
        self.put(u64::from(head) << high | mantissa >> low, 24 + high);
        self.flush();
        self.put(mantissa & mask(low), low);
    }

    /// The same as [`Self::septets`].
    #[inline(always)]
    pub fn quick_septets(&mut self, text: &[u8]) {
        self.flush();
        let (true, Some(room)) = (text.len() <= TEXT, self.out.ahead::<TEXT>(self.pos)) else {
            return self.out_of_line(move |writer| writer.septets(text));
        };
        let (window, mut carry) = (Window::new(text), self.acc);
        for index in 0..TEXT / 8 {
            let codes = squeeze(window.after(64 * index));
            let word = (carry << 56 | codes) << (8 - self.used);
            room[7 * index..][..8].copy_from_slice(&word.to_be_bytes());
            carry = codes;
        }
        let bits = self.used as usize + 7 * text.len();
        self.seek(self.pos + bits / 8, bits as u32 % 8);
    }
}

/// The octets that are shifted at a time.
const PIECE: usize = 16;

/// Room for a short string, with a piece that starts before it, and zeros that start at its end.
#[repr(align(16))]
pub(super) struct Room([u8; PIECE + 2 * SHORT]);

impl Room {
    pub const EMPTY: Self = Self([0; PIECE + 2 * SHORT]);
}

/// Unpacks [`SHORT`] octets from bit `pos` on, or as many as there are, to [`PIECE`] octets into
/// `room`.
#[inline(never)]
fn unpack_octets(bytes: &[u8], pos: usize, room: &mut Room) {
    let (Some(start), Some(last)) =
        (pos.div_ceil(8).checked_sub(1), bytes.len().checked_sub(PIECE + 1))
    else {
        return unpack_words(bytes, pos, room);
    };
    let bits = pos.wrapping_neg() % 8;
    for index in 0..SHORT / PIECE {
        // A piece that would pass the end of the input ends there, and overlaps the one before.
        let at = (start + PIECE * index).min(last);
        let piece = &bytes[at..][..=PIECE];
        let joined: [u8; PIECE] = core::array::from_fn(|index| {
            piece[index] << 1 << (7 - bits) | piece[index + 1] >> bits
        });
        room.0[(PIECE + at).wrapping_sub(start) % 128..][..PIECE].copy_from_slice(&joined);
    }
}

/// The same at the very start of the input, or in one that is no longer than a piece.
#[inline(never)]
fn unpack_words(bytes: &[u8], pos: usize, room: &mut Room) {
    let (window, start, phase) = (Window::new(bytes), pos & !7, pos % 8);
    let count = if bytes.len() <= PIECE { PIECE } else { SHORT };
    for (index, word) in room.0[PIECE..][..count].as_chunks_mut().0.iter_mut().enumerate() {
        let [this, next] = [index, index + 1].map(|index| window.after(start + 64 * index));
        *word = (this << phase | next >> 1 >> (63 - phase)).to_be_bytes();
    }
}

/// The same for at least `count` characters of seven bits. The window comes in its parts, which
/// are passed in registers.
#[inline(never)]
fn unpack_septets(bytes: &[u8], short: u64, mut pos: usize, count: usize, room: &mut Room) {
    for half in room.0[PIECE..PIECE + SHORT].as_chunks_mut::<TEXT>().0 {
        for word in half.as_chunks_mut().0 {
            *word = spread(Window { bytes, short }.after(pos) >> 8).to_be_bytes();
            pos += 56;
        }
        if count <= TEXT {
            break;
        }
    }
}

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// Whether the items of `width` bits that `first` counts are few, all there, and not to be lent.
    #[inline(always)]
    pub fn is_short(&self, first: Length, width: usize) -> bool {
        is_tuned::<R>()
            && !(Self::ALIGNED || first.is_rooted())
            && first.count <= SHORT
            && self.pos + first.count * width <= self.end
    }

    /// Reads `count` such octets.
    #[inline(always)]
    pub fn short_octets<'t>(&mut self, count: usize, room: &'t mut Room) -> Contents<'de, 't> {
        unpack_octets(self.window.bytes, self.pos, room);
        self.pos += 8 * count;
        Contents::Passing(&room.0[PIECE..][..count])
    }

    /// Reads `count` such characters, or octets of UTF-8, of `width` bits.
    #[inline(always)]
    pub fn short_text<'t>(
        &mut self,
        count: usize,
        width: u32,
        room: &'t mut Room,
    ) -> Contents<'de, 't> {
        if width == 8 {
            unpack_octets(self.window.bytes, self.pos, room);
            room.0[PIECE + count..][..SHORT].fill(0);
        } else {
            unpack_septets(self.window.bytes, self.window.short, self.pos, count, room);
        }
        self.pos += width as usize * count;
        // Only ASCII follows, so the check need not branch on the length.
        let padded = &room.0[PIECE..][..if width == 7 && count <= TEXT { TEXT } else { SHORT }];
        match core::str::from_utf8(padded).ok().and_then(|text| text.get(..count)) {
            Some(text) => Contents::Text(text),
            None => Contents::Passing(&padded[..count]),
        }
    }
}
