//! Text that grows at the front, as an error travels outward.

/// The bytes kept in the error itself. With them an `Error` stays under 128 bytes.
const INLINE: usize = if cfg!(asn1_terse_errors) { 0 } else { 70 };

/// An error's path, followed by any message that is not a constant.
#[derive(Clone)]
pub(super) enum Trail {
    /// The text is `bytes[start..]`. If `cut`, its front did not fit.
    Inline { bytes: [u8; INLINE], start: u8, cut: bool },
    #[cfg(feature = "alloc")]
    Heap(alloc::vec::Vec<u8>),
}

impl Trail {
    pub(super) const EMPTY: Self =
        Self::Inline { bytes: [0; INLINE], start: INLINE as u8, cut: false };

    pub(super) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Inline { bytes, start, .. } => bytes.get(usize::from(*start)..).unwrap_or(&[]),
            #[cfg(feature = "alloc")]
            Self::Heap(bytes) => bytes,
        }
    }

    pub(super) fn is_cut(&self) -> bool {
        matches!(self, Self::Inline { cut: true, .. })
    }

    /// Puts `text` in front, whole or not at all. Only with `heap` may this allocate.
    #[inline]
    pub(super) fn prepend(&mut self, text: &[u8], heap: bool) {
        match self {
            Self::Inline { cut: true, .. } => {}
            Self::Inline { bytes, start, cut } => {
                let end = usize::from(*start);
                if let Some(room) = bytes.get_mut(end.wrapping_sub(text.len())..end) {
                    room.copy_from_slice(text);
                    *start -= text.len() as u8;
                } else if heap && cfg!(feature = "alloc") {
                    #[cfg(feature = "alloc")]
                    self.spill(text);
                } else {
                    *cut = true;
                }
            }
            #[cfg(feature = "alloc")]
            Self::Heap(_) => self.spill(text),
        }
    }

    #[cfg(feature = "alloc")]
    #[cold]
    #[inline]
    fn spill(&mut self, text: &[u8]) {
        let mut bytes = alloc::vec::Vec::new();
        for part in [text, self.as_bytes()] {
            bytes.extend_from_slice(part);
        }
        *self = Self::Heap(bytes);
    }
}
