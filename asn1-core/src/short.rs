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

#[inline]
pub(crate) fn is_ascii(text: &[u8]) -> bool {
    if !(PAYS && (4..=TEXT).contains(&text.len())) {
        return text.is_ascii();
    }
    let mut all = 0;
    pieces(text, TEXT / 4, 4, |_, piece| all |= u32::from_ne_bytes(piece));
    all & 0x8080_8080 == 0
}

/// Room in which a text is padded with zeros. Aligned, it is checked a word at a time.
#[cfg(feature = "alloc")]
#[derive(Default)]
#[repr(align(8))]
pub(crate) struct Padded([u8; TEXT]);

#[cfg(feature = "alloc")]
impl Padded {
    /// `octets` as text, if they are UTF-8 and at least a word, but short.
    #[inline]
    pub fn text(&mut self, octets: &[u8]) -> Option<&str> {
        if !(PAYS && (8..=TEXT).contains(&octets.len())) {
            return None;
        }
        let mut place = 0;
        pieces(octets, TEXT / 8, 8, |at, piece| {
            let word = u64::from_le_bytes(piece).unbounded_shr(8 * (place - at) as u32);
            self.0[place..place + 8].copy_from_slice(&word.to_le_bytes());
            place += 8;
        });
        core::str::from_utf8(&self.0).ok()?.get(..octets.len())
    }
}
