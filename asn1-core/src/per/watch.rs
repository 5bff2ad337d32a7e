//! Finds the first padding in an element of a SET OF, for canonical aligned PER.
//!
//! Elements are compared as each would be encoded on its own. That differs from an element's bits in
//! the message only in its first padding, which may have no bits. The padding inside a contained
//! message is counted from that message's start, and so is not the element's.

/// One more than the bit at which the padding starts, or one of the constants. Each contained message
/// that is open takes one off [`Self::WAITING`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Watch(pub usize);

impl Watch {
    /// Outside every SET OF.
    pub const OFF: Self = Self(0);
    /// The element at hand has had no padding yet.
    pub const WAITING: Self = Self(usize::MAX);

    /// Whether the padding is still to come.
    #[inline(always)]
    fn is_pending(self) -> bool {
        self.0 > usize::MAX - 0xff_ffff
    }

    /// The state after padding at the bit `at`.
    #[inline(always)]
    pub fn noting(self, at: usize) -> Self {
        if self == Self::WAITING { Self(at.wrapping_add(1)) } else { self }
    }

    /// The bit at which the padding starts, or `usize::MAX` if there has been none.
    #[inline(always)]
    pub fn padding(self) -> usize {
        if self.is_pending() { usize::MAX } else { self.0.wrapping_sub(1) }
    }

    /// The state inside a contained message that begins now.
    #[inline(always)]
    pub fn entering(self) -> Self {
        Self(self.0 - usize::from(self.is_pending()))
    }

    /// The state after the end of one.
    #[inline(always)]
    pub fn leaving(self) -> Self {
        Self(self.0.saturating_add(self.is_pending().into()))
    }
}
