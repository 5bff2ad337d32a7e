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

/// The `N` octets at `at`, or else the last `N`, and where they start. Zeros if there are too few.
#[inline(always)]
fn load<const N: usize>(octets: &[u8], at: usize) -> ([u8; N], usize) {
    let octets = core::hint::select_unpredictable(octets.len() >= N, octets, &[0; N]);
    let at = at.min(octets.len().wrapping_sub(N));
    (octets.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N]), at)
}

/// One to eight octets as a word, the first least significant.
#[inline(always)]
pub(crate) fn word(octets: &[u8]) -> u64 {
    let ((first, _), (last, at)) = (load::<4>(octets, 0), load::<4>(octets, 4));
    let octet = |index: usize| u64::from(octets[index]).wrapping_shl(8 * index as u32);
    u64::from(u32::from_le_bytes(first))
        | u64::from(u32::from_le_bytes(last)) << (8 * at)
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

    /// `octets` as text, if they are UTF-8 and short, but not none.
    #[inline(always)]
    pub fn text(&mut self, octets: &[u8]) -> Option<&str> {
        if !(1..=PADDED).contains(&octets.len()) {
            return None;
        }
        for (index, room) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            let word = if index == 0 {
                word(&octets[..octets.len().min(8)])
            } else {
                let (piece, at) = load(octets, 8 * index);
                u64::from_le_bytes(piece).unbounded_shr(8 * (8 * index - at) as u32)
            };
            *room = word.to_le_bytes();
        }
        core::str::from_utf8(&self.0).ok()?.get(..octets.len())
    }
}
