//! Characters of seven bits, eight at a time.

use super::bit_reader::{Window, is_tuned, mask};
use super::bit_writer::BitWriter;
use crate::codec::Backend;

/// Eight codes of seven bits, from eight octets.
#[inline(always)]
pub(super) fn squeeze(word: u64) -> u64 {
    let word = (word & 0x7f00_7f00_7f00_7f00) >> 1 | word & 0x007f_007f_007f_007f;
    let word = (word & 0x3fff_0000_3fff_0000) >> 2 | word & 0x0000_3fff_0000_3fff;
    (word & 0x0fff_ffff_0000_0000) >> 4 | word & 0x0fff_ffff
}

/// The reverse of [`squeeze`].
#[inline(always)]
pub(super) fn spread(word: u64) -> u64 {
    let word = word << 4 & 0x0fff_ffff_0000_0000 | word & 0x0fff_ffff;
    let word = word << 2 & 0x3fff_0000_3fff_0000 | word & 0x0000_3fff_0000_3fff;
    word << 1 & 0x7f00_7f00_7f00_7f00 | word & 0x007f_007f_007f_007f
}

/// Fills `room` with the characters that start `phase` bits into `packed`, which has seven octets
/// for each word, and one more.
pub(super) fn spread_all(room: &mut [[u8; 8]], packed: &[u8], phase: u32) {
    for (word, octets) in room.iter_mut().zip(packed.windows(8).step_by(7)) {
        let codes = u64::from_be_bytes(octets.try_into().unwrap_or_default()) >> (8 - phase);
        *word = spread(codes).to_be_bytes();
    }
}

/// Fills `room`, which has seven octets for each of `words` and one more, with the low `phase` bits
/// of `carry` and then their codes. Gives what is left. All their octets are ASCII.
#[inline(never)]
fn squeeze_all(room: &mut [u8], words: &[[u8; 8]], carry: u64, phase: u32) -> u64 {
    const BLOCK: usize = 16;
    let phase = phase % 8;
    // The codes are put together by vector code, and then stored seven octets apart by scalar code.
    let (mut placed, mut carry) = ([0; BLOCK], u64::from((carry << (8 - phase)) as u8));
    for (index, block) in words.chunks(BLOCK).enumerate() {
        for (codes, word) in placed.iter_mut().zip(block) {
            let word = u64::from_le_bytes(*word);
            let word = (word & 0x00ff_00ff_00ff_00ff) << 7 | word >> 8 & 0x00ff_00ff_00ff_00ff;
            let word = (word & 0x0000_ffff_0000_ffff) << 14 | word >> 16 & 0x0000_ffff_0000_ffff;
            *codes = (word << 36 | word >> 32 << 8) >> phase;
        }
        let mut store = |room: &mut [u8], placed: &[u64]| {
            for (index, codes) in placed.iter().enumerate() {
                room[7 * index..][..8].copy_from_slice(&(codes.swap_bytes() | carry).to_le_bytes());
                carry = codes & 0xff;
            }
        };
        match &mut room[7 * BLOCK * index..] {
            room if room.len() > 7 * BLOCK => store(room, &placed),
            room => store(room, &placed[..block.len()]),
        }
    }
    carry >> (8 - phase)
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// Writes the seven bits of each character of ASCII.
    #[inline]
    pub fn septets(&mut self, text: &[u8]) {
        let (mut words, rest) = text.as_chunks::<8>();
        if is_tuned::<R>() && words.len() >= 4 {
            self.flush();
            let end = self.pos + 7 * words.len();
            if let Some(room) = self.out.room(self.pos, end + 1) {
                self.acc = squeeze_all(room, core::mem::take(&mut words), self.acc, self.used);
                self.pos = end;
            }
        }
        for word in words {
            let codes = squeeze(u64::from_be_bytes(*word));
            self.put(codes >> 28, 28);
            self.put(codes & mask(28), 28);
        }
        let (stop, count) = (text.len().min(8), rest.len() as u32);
        let last = Window::new(&text[text.len() - stop..]).before(8 * stop, 8 * count);
        self.put_long(squeeze(last), 7 * count);
    }
}
