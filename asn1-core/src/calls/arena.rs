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

/// Runs `call`, which decodes a `T`, while `arena` cannot grow by more than the memory limit.
#[inline(always)]
pub(super) fn limited<'de, R: Rules, T: Asn1Decode<'de>, U>(
    mut cx: Context<'de>,
    arena: &'de Bump,
    call: impl FnOnce(Context<'de>) -> U,
) -> U {
    /// Gives the arena its own limit back, after a panic too.
    struct Restore<'a>(&'a Bump, Option<usize>);

    impl Drop for Restore<'_> {
        #[inline]
        fn drop(&mut self) {
            self.0.set_allocation_limit(self.1);
        }
    }

    crate::impls::unwiped::check_in_arena::<R, T>();
    // An arena grows by whole pages.
    const PAGE: usize = 4096;
    cx.arena = Some(arena);
    let own = Restore(arena, arena.allocation_limit());
    let limit = cx.memory_left().saturating_add(arena.allocated_bytes() + PAGE);
    arena.set_allocation_limit(Some(own.1.map_or(limit, |own| own.min(limit))));
    call(cx)
}

impl<'de> InArena<'de> {
    #[inline(always)]
    fn limited<R: Rules, T: Asn1Decode<'de>, U>(
        &self,
        bytes: &'de [u8],
        call: impl FnOnce(Context<'de>) -> U,
    ) -> U {
        limited::<R, T, U>(Context::new(&self.options, R::ID, bytes), self.arena, call)
    }

    /// Like [`Asn1Decode::decode`].
    #[inline]
    pub fn decode<R: Rules, T: Asn1Decode<'de>>(&self, bytes: &'de [u8]) -> Result<T, Error> {
        self.limited::<R, T, _>(bytes, |cx| fresh::<R, T>(&cx))
    }

    /// Like [`Asn1Decode::decode_prefix`].
    #[inline]
    pub fn decode_prefix<R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de [u8],
    ) -> Result<(T, &'de [u8]), Error> {
        self.limited::<R, T, _>(bytes, |cx| prefix::<R, T>(&cx))
    }

    /// Like [`Asn1Decode::decode_into`].
    #[inline]
    pub fn decode_into<R: Rules, T: Asn1Decode<'de>>(
        &self,
        value: &mut T,
        bytes: &'de [u8],
    ) -> Result<(), Error> {
        self.limited::<R, T, _>(bytes, |cx| reused::<R, T>(&cx, value))
    }

    /// Like [`Asn1Decode::decode_bytes`].
    #[cfg(feature = "bytes")]
    #[inline]
    pub fn decode_bytes<R: Rules, T: Asn1Decode<'de>>(
        &self,
        bytes: &'de bytes::Bytes,
    ) -> Result<T, Error> {
        self.limited::<R, T, _>(bytes, |mut cx| {
            cx.shared = Some(bytes);
            fresh::<R, T>(&cx)
        })
    }
}
