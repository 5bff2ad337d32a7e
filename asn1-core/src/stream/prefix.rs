//! The length that is sent before a message.

/// The form of the length before each message. It counts the bytes of the message, and not its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Prefix {
    /// One byte.
    U8,
    /// Two bytes, the most significant first.
    U16Be,
    /// Two bytes, the least significant first.
    U16Le,
    /// Four bytes, the most significant first.
    U32Be,
    /// Four bytes, the least significant first.
    U32Le,
}

impl Prefix {
    #[inline]
    pub(super) const fn width(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16Be | Self::U16Le => 2,
            Self::U32Be | Self::U32Le => 4,
        }
    }

    /// The greatest length that it can state.
    #[inline]
    pub(super) fn max(self) -> usize {
        usize::try_from(u32::MAX >> (32 - 8 * self.width())).unwrap_or(usize::MAX)
    }

    /// The length at the front of `bytes`, if all of it is there.
    #[inline]
    pub(super) fn read(self, bytes: &[u8]) -> Option<usize> {
        let len = match self {
            Self::U8 => u32::from(*bytes.first()?),
            Self::U16Be => u16::from_be_bytes(*bytes.first_chunk()?).into(),
            Self::U16Le => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            Self::U32Be => u32::from_be_bytes(*bytes.first_chunk()?),
            Self::U32Le => u32::from_le_bytes(*bytes.first_chunk()?),
        };
        Some(usize::try_from(len).unwrap_or(usize::MAX))
    }

    /// Puts `len`, which is at most [`Self::max`], at the front of `out`.
    #[inline]
    pub(super) fn write(self, len: usize, out: &mut [u8]) {
        let octets = match self {
            Self::U16Le | Self::U32Le => (len as u32).to_le_bytes(),
            _ => ((len as u32) << (32 - 8 * self.width())).to_be_bytes(),
        };
        for (place, octet) in out.iter_mut().zip(octets).take(self.width()) {
            *place = octet;
        }
    }
}
