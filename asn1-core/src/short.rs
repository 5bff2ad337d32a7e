//! Short strings, in a number of steps that does not depend on their length.
//!
//! The lengths of names and addresses vary from message to message, so the processor mispredicts the
//! end of any loop over one. That costs more than going over some octets twice.

/// Whether this pays. A microcontroller loses little on a branch, and has no code space to spare.
pub(crate) const PAYS: bool = usize::BITS >= 64;

/// The most octets of a short text.
pub(crate) const TEXT: usize = 32;

/// Gives `each` `count` pieces of `N` octets with their offsets, which are `stride` apart until they
/// reach the end and then stay there. Does nothing if there are fewer than `N` octets.
#[inline(always)]
pub(crate) fn pieces<const N: usize>(
    octets: &[u8],
    count: usize,
    stride: usize,
    mut each: impl FnMut(usize, [u8; N]),
) {
    let Some(last) = octets.len().checked_sub(N) else { return };
    for index in 0..count {
        let at = (index * stride).min(last);
        if let Some(piece) = octets.get(at..).and_then(<[u8]>::first_chunk) {
            each(at, *piece);
        }
    }
}

/// `octets`, or zeros if there are fewer than four. Those are then the first, middle and last.
#[inline(always)]
fn at_least_four(octets: &[u8]) -> &[u8] {
    core::hint::select_unpredictable(octets.len() >= 4, octets, &[0; 4])
}

#[inline]
pub(crate) fn is_ascii(text: &[u8]) -> bool {
    if !(PAYS && (1..=TEXT).contains(&text.len())) {
        return text.is_ascii();
    }
    let mut all = u32::from(text[0] | text[text.len() / 2] | text[text.len() - 1]);
    pieces(at_least_four(text), TEXT / 4, 4, |_, piece| all |= u32::from_ne_bytes(piece));
    all & 0x8080_8080 == 0
}

/// One to eight octets as a word, the first least significant.
#[inline(always)]
pub(crate) fn word(octets: &[u8]) -> u64 {
    let long = at_least_four(octets);
    let half = |half: Option<&[u8; 4]>| half.map_or(0, |half| u64::from(u32::from_le_bytes(*half)));
    let octet = |index: usize| u64::from(octets[index]).wrapping_shl(8 * index as u32);
    half(long.first_chunk())
        | half(long.last_chunk()).wrapping_shl((8 * long.len()).wrapping_sub(32) as u32)
        | octet(0)
        | octet(octets.len() / 2)
        | octet(octets.len() - 1)
}

/// The most octets of a padded text.
#[cfg(feature = "alloc")]
const PADDED: usize = 48;

/// Room in which a text is padded with zeros. Aligned, it is checked a word at a time.
#[cfg(feature = "alloc")]
#[repr(align(8))]
pub(crate) struct Padded([u8; PADDED]);

#[cfg(feature = "alloc")]
impl Padded {
    pub const EMPTY: Self = Self([0; PADDED]);

    /// `octets` as text, if they are UTF-8 and short.
    #[inline(always)]
    pub fn text(&mut self, octets: &[u8]) -> Option<&str> {
        self.0.get_mut(..octets.len())?.copy_from_slice(octets);
        core::str::from_utf8(&self.0).ok()?.get(..octets.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_strings_give_what_the_plain_loops_give() {
        let mut random = crate::types::seeded(32);
        let mut below = |bound: usize| random() as usize % bound;
        for _ in 0..20_000 {
            let mut all = [0; 64].map(|_| below(0x80) as u8);
            let at = below(62);
            all[at..at + 2].copy_from_slice([b"\xc3\xa9", b"\x80a", b"aa"][below(3)]);
            let octets = &all[..below(65)];
            assert_eq!(is_ascii(octets), octets.is_ascii(), "{octets:02x?}");
            if (1..=8).contains(&octets.len()) {
                let plain = octets.iter().rfold(0, |word, octet| word << 8 | u64::from(*octet));
                assert_eq!(word(octets), plain, "{octets:02x?}");
            }
            #[cfg(feature = "alloc")]
            assert_eq!(
                { Padded::EMPTY }.text(octets),
                str::from_utf8(octets).ok().filter(|text| text.len() <= PADDED)
            );
        }
    }
}
