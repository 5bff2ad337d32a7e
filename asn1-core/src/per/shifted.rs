//! Octets that start inside an octet, in loops that the optimiser turns into vector code.

use super::bit_reader::is_tuned;
use super::bit_writer::BitWriter;
use crate::codec::Backend;

/// Eight octets, each of the low `bits` of one of `before` and the high bits of one of `after`.
#[inline(always)]
fn join(before: &[u8; 8], after: &[u8; 8], bits: u32) -> [u8; 8] {
    let low = u64::from_ne_bytes([0xff >> bits; 8]);
    let (before, after) = (u64::from_ne_bytes(*before), u64::from_ne_bytes(*after));
    (before << (8 - bits) & !low | after >> bits & low).to_ne_bytes()
}

/// Fills `room` from the last `bits` of the first of `octets` on. There is one more of those, and
/// at least nine.
#[inline(never)]
pub(super) fn shift(room: &mut [u8], octets: &[u8], bits: u32) {
    let ([earlier @ .., _], [_, later @ ..]) = (octets, octets) else { return };
    let pairs = earlier.as_chunks().0.iter().zip(later.as_chunks().0);
    for (word, (before, after)) in room.as_chunks_mut().0.iter_mut().zip(pairs) {
        *word = join(before, after, bits % 8);
    }
    if let (Some(word), Some(before), Some(after)) =
        (room.last_chunk_mut(), earlier.last_chunk(), later.last_chunk())
    {
        *word = join(before, after, bits % 8);
    }
}

impl<R: Backend> BitWriter<'_, '_, R> {
    /// The same as [`Self::put_octets`].
    #[inline(always)]
    pub fn many_octets(&mut self, octets: &[u8]) {
        if !is_tuned::<R>() || octets.len() < 64 || self.used.is_multiple_of(8) {
            return self.put_octets(octets);
        }
        self.flush();
        if let Some([first, room @ ..]) = self.out.room(self.pos, self.pos + octets.len()) {
            *first = ((self.acc << 8 | u64::from(octets[0])) >> self.used) as u8;
            shift(room, octets, self.used);
        }
        (self.pos, self.acc) = (self.pos + octets.len(), octets[octets.len() - 1].into());
    }
}
