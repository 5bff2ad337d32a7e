//! Packs and unpacks [short strings](crate::short) of octets and of seven-bit characters.

use super::bit_reader::{BitReader, Window};
use super::bit_writer::BitWriter;
use super::length::Length;
use super::septets::{spread, squeeze};
use crate::codec::{Backend, Contents};
use crate::short::{PAYS, TEXT, pieces};

/// The most items of a short string.
pub(super) const SHORT: usize = 64;

/// Whether the rules have these paths. Compact code has only the general ones.
#[inline(always)]
pub(super) const fn is_tuned<R: Backend>() -> bool {
    PAYS && !R::COMPACT
}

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

/// Unpacks at least `count` items of `WIDTH` bits from bit `pos` on. The window comes in its parts,
/// which are passed in registers.
#[inline(never)]
fn unpack<const WIDTH: usize>(
    bytes: &[u8],
    short: u64,
    pos: usize,
    count: usize,
    buffer: &mut [u8; SHORT],
) {
    let (window, start, phase) = (Window { bytes, short }, pos & !7, pos % 8);
    let mut next = window.after(start);
    for (half, room) in buffer.as_chunks_mut::<TEXT>().0.iter_mut().enumerate() {
        for (index, room) in room.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let index = TEXT / 8 * half + index;
            let word = if WIDTH == 8 {
                let word = core::mem::replace(&mut next, window.after(start + 64 * (index + 1)));
                word << phase | next >> 1 >> (63 - phase)
            } else {
                spread(window.after(pos + 56 * index) >> 8)
            };
            *room = word.to_be_bytes();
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
            && !(Self::ALIGNED || first.rooted)
            && first.count <= SHORT
            && self.pos + first.count * width <= self.end
    }

    /// Reads `count` such items, of seven or eight bits.
    #[inline(always)]
    pub fn short<'t, const WIDTH: usize>(
        &mut self,
        count: usize,
        buffer: &'t mut [u8; SHORT],
    ) -> Contents<'de, 't> {
        unpack::<WIDTH>(self.window.bytes, self.window.short, self.pos, count, buffer);
        self.pos += count * WIDTH;
        Contents::Passing(&buffer[..count])
    }
}
