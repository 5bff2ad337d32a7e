//! The calls that decode into an arena.

use bumpalo::Bump;

use super::decode::{fresh, prefix, reused};
use super::{Asn1Decode, Rules};
use crate::codec::Context;
use crate::error::Error;
use crate::options::Options;

/// [`Options`] with an arena, for the references that cannot point into the input.
///
/// A message made of references and `Copy` values needs no drop, and resetting the arena frees all
/// of it. What is put in the arena counts against the memory limit. The calls and their errors are
/// those of [`Asn1Decode`].
///
/// ```
/// use asn1_core::{Der, Options};
///
/// let arena = bumpalo::Bump::new();
/// let bytes = b"\x30\x07\x0c\x01a\x0c\x02bc";
/// let words: &[&str] = Options::new().in_arena(&arena).decode::<Der, _>(bytes)?;
/// assert_eq!(words, ["a", "bc"]);
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InArena<'de> {
    options: Options,
    arena: &'de Bump,
}

impl Options {
    /// The same options, with `arena` to copy to.
    pub const fn in_arena(self, arena: &Bump) -> InArena<'_> {
        InArena { options: self, arena }
    }
}

impl<'de> InArena<'de> {
    #[inline(always)]
    fn context<R: Rules>(&self, bytes: &'de [u8]) -> Context<'de> {
        let mut cx = Context::new(&self.options, R::ID, bytes);
        cx.arena = Some(self.arena);
        cx
    }

    /// Like [`Asn1Decode::decode`].
    #[inline]
    pub fn decode<R: Rules, T: Asn1Decode<'de>>(&self, bytes: &'de [u8]) -> Result<T, Error> {
        fresh::<R, T>(&self.context::<R>(bytes))
    }

    /// Like [`Asn1Decode::decode_prefix`].
    #[inline]
    pub fn decode_prefix<R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de [u8],
    ) -> Result<(T, &'de [u8]), Error> {
        prefix::<R, T>(&self.context::<R>(bytes))
    }

    /// Like [`Asn1Decode::decode_into`].
    #[inline]
    pub fn decode_into<R: Rules, T: Asn1Decode<'de>>(
        &self,
        value: &mut T,
        bytes: &'de [u8],
    ) -> Result<(), Error> {
        reused::<R, T>(&self.context::<R>(bytes), value)
    }

    /// Like [`Asn1Decode::decode_bytes`].
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn decode_bytes<R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de bytes::Bytes,
    ) -> Result<T, Error> {
        let mut cx = self.context::<R>(bytes);
        cx.shared = Some(bytes);
        fresh::<R, T>(&cx)
    }
}
