//! The default storage of identifiers.

use core::fmt;

use crate::types::ValueError;

pub(super) const TOO_LONG: ValueError = ValueError::new(
    "an identifier of more than 30 octets needs the alloc feature or another storage",
);

/// The default storage of [`Oid`](crate::Oid) and [`RelativeOid`](crate::RelativeOid).
///
/// It holds up to 30 octets in itself. More go on the heap, or without `alloc` are an error.
#[derive(Clone)]
#[repr(align(8))]
pub struct OidBytes(Repr);

#[derive(Clone)]
enum Repr {
    Inline {
        octets: [u8; OidBytes::INLINE],
        len: u8,
    },
    #[cfg(feature = "alloc")]
    Heap(alloc::boxed::Box<[u8]>),
}

impl OidBytes {
    pub(crate) const INLINE: usize = 30;
    pub(crate) const EMPTY: Self = Self(Repr::Inline { octets: [0; Self::INLINE], len: 0 });

    /// `None` only without `alloc`.
    #[inline]
    pub(crate) fn copy_from(bytes: &[u8]) -> Option<Self> {
        let mut copy = Self::EMPTY;
        if copy.overwrite(bytes) { Some(copy) } else { Self::copy_plain(bytes) }
    }

    /// Takes `bytes` as its octets if they are 1 to 16, and its own are not on the heap.
    #[inline]
    pub(crate) fn overwrite(&mut self, bytes: &[u8]) -> bool {
        let (Repr::Inline { octets, len }, Some((low, high))) = (&mut self.0, Self::words(bytes))
        else {
            return false;
        };
        octets[..8].copy_from_slice(&low.to_le_bytes());
        octets[8..16].copy_from_slice(&high.to_le_bytes());
        *len = bytes.len() as u8;
        true
    }

    #[inline(always)]
    fn words(bytes: &[u8]) -> Option<(u64, u64)> {
        let len = bytes.len();
        // Overlapping loads gather the usual lengths in registers, without a call to `memcpy`.
        Some(match len {
            9..=16 => {
                let tail = u64::from_le_bytes(*bytes.last_chunk()?);
                (u64::from_le_bytes(*bytes.first_chunk()?), tail >> (8 * (16 - len)))
            }
            4..=8 => {
                let head = u64::from(u32::from_le_bytes(*bytes.first_chunk()?));
                let tail = u64::from(u32::from_le_bytes(*bytes.last_chunk()?));
                (head | tail << (8 * (len - 4)), 0)
            }
            1..=3 => {
                let octet = |at: usize| u64::from(bytes[at]) << (8 * at);
                (octet(0) | octet(len / 2) | octet(len - 1), 0)
            }
            _ => return None,
        })
    }

    #[cold]
    fn copy_plain(bytes: &[u8]) -> Option<Self> {
        let mut copy = Self::zeroed(bytes.len())?;
        copy.as_mut().copy_from_slice(bytes);
        Some(copy)
    }

    /// `None` only without `alloc`.
    #[inline]
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        match len {
            ..=Self::INLINE => {
                Some(Self(Repr::Inline { octets: [0; Self::INLINE], len: len as u8 }))
            }
            #[cfg(feature = "alloc")]
            _ => Some(Self(Repr::Heap(alloc::vec![0; len].into()))),
            #[cfg(not(feature = "alloc"))]
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Repr::Inline { octets, len } => &mut octets[..usize::from(*len).min(Self::INLINE)],
            #[cfg(feature = "alloc")]
            Repr::Heap(octets) => octets,
        }
    }
}

impl AsRef<[u8]> for OidBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            // The `min` spares every caller a panic path.
            Repr::Inline { octets, len } => &octets[..usize::from(*len).min(Self::INLINE)],
            #[cfg(feature = "alloc")]
            Repr::Heap(octets) => octets,
        }
    }
}

impl PartialEq for OidBytes {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_ref() == other.as_ref()
    }
}

impl Eq for OidBytes {}

impl TryFrom<&[u8]> for OidBytes {
    type Error = ValueError;

    fn try_from(bytes: &[u8]) -> Result<Self, ValueError> {
        Self::copy_from(bytes).ok_or(TOO_LONG)
    }
}

#[cfg(feature = "alloc")]
impl crate::types::owned::CopyOf for OidBytes {
    fn copy_of(bytes: &[u8]) -> Self {
        Self::copy_from(bytes).unwrap_or_else(|| Self(Repr::Heap(bytes.into())))
    }
}

impl fmt::Debug for OidBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_storage_takes_32_bytes_and_copies_every_length() {
        assert_eq!(size_of::<OidBytes>(), 32);
        let source: [u8; 40] = core::array::from_fn(|at| 0xd0 + at as u8);
        for len in 0..=source.len() {
            let copy = OidBytes::copy_from(&source[..len]);
            let fits = len <= OidBytes::INLINE || cfg!(feature = "alloc");
            assert_eq!(copy.as_ref().map(AsRef::as_ref), fits.then_some(&source[..len]));
        }
    }
}
