//! One whole message, not yet decoded.

use core::fmt;

use super::error::MessagePosition;
use super::{Framing, StreamError};
use crate::calls::{Asn1Decode, Rules};

/// One whole message that a [`Framer`](super::Framer) found. Only its length has been checked.
#[derive(Clone, Copy)]
pub struct Frame<'a, R> {
    pub(super) bytes: &'a [u8],
    pub(super) place: MessagePosition,
    pub(super) framing: &'a Framing<R>,
}

impl<'a, R: Rules> Frame<'a, R> {
    /// The message, without its prefix.
    #[must_use]
    pub fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Decodes the message with the options of the [`Framing`]. The value may borrow from it.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Decode::decode`], with the place in the stream. None is fatal.
    #[inline]
    pub fn decode<T: Asn1Decode<'a>>(&self) -> Result<T, StreamError> {
        self.framing.options.decode::<R, T>(self.bytes).map_err(|error| self.place.spoiled(error))
    }
}

/// Leaves out the contents, which may be secret.
impl<R> fmt::Debug for Frame<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("place", &self.place).field("len", &self.bytes.len()).finish()
    }
}
