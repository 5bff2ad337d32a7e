//! Characters of seven bits, eight at a time.

use super::bit_reader::{Window, mask};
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

impl<R: Backend> BitWriter<'_, '_, R> {
    /// Writes the low seven bits of each octet.
    #[inline]
    pub fn septets(&mut self, text: &[u8]) {
        let (words, rest) = text.as_chunks::<8>();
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
