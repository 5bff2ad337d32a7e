//! Text that grows at the front, as an error travels outward.

/// The bytes kept in the error itself. With them an `Error` stays under 128 bytes.
const INLINE: usize = if cfg!(asn1_terse_errors) { 0 } else { 69 };

/// An error's path, followed by any message that is not a constant.
#[derive(Clone)]
#[cfg_attr(feature = "alloc", repr(u8))] // A plain tag takes less code than one in a niche.
pub(super) enum Trail {
    /// Apart from `Inline`, so that making an error fills no array.
    Empty,
    /// The text is `bytes[start..]`. If `cut`, its front did not fit.
    Inline { bytes: [u8; INLINE], start: u8, cut: bool },
    #[cfg(feature = "alloc")]
    Heap(alloc::boxed::Box<[u8]>),
}

impl Trail {
    #[inline]
    pub(super) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Empty => &[],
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
    #[allow(clippy::needless_return, reason = "with `alloc` more follows")]
    pub(super) fn prepend(&mut self, text: &[u8], heap: bool) {
        if let Self::Empty = self {
            *self = Self::Inline { bytes: [0; INLINE], start: INLINE as u8, cut: false };
        }
        if let Self::Inline { bytes, start, cut } = self {
            let end = usize::from(*start);
            match bytes.get_mut(end.wrapping_sub(text.len())..end) {
                Some(room) if !*cut => {
                    *start -= text.len() as u8;
                    return room.copy_from_slice(text);
                }
                _ if heap && cfg!(feature = "alloc") => {}
                _ => return *cut = true,
            }
        }
        #[cfg(feature = "alloc")]
        self.spill(text);
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn spill(&mut self, text: &[u8]) {
        let old = self.as_bytes();
        let mut bytes = alloc::vec![0; text.len() + old.len()].into_boxed_slice();
        if let Some((front, back)) = bytes.split_at_mut_checked(text.len()) {
            front.copy_from_slice(text);
            back.copy_from_slice(old);
        }
        *self = Self::Heap(bytes);
    }
}
