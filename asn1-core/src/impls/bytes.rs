//! `Bytes`, which shares the buffer that it was decoded from.

use alloc::vec::Vec;

use bytes::Bytes;

use super::collection::{as_slice, holds_octets};
use crate::codec::{Contents, Decoder, RawContents, Step};
use crate::walk::{Decode, Strategy, Usage, value};

as_slice!([] Bytes, u8, None);

impl<'de> Decode<'de> for Bytes {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if holds_octets::<u8>(u.c) {
            return value::fill_octets(self, d, u.tag, u.c);
        }
        value::read(d, u).map(|numbers: Vec<u8>| *self = numbers.into())
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        // What is lent may also be a DEFAULT, or lie in the arena.
        *self = match (found.contents, found.cx.shared) {
            (Contents::Lent(octets), Some(shared))
                if shared.as_ptr_range().contains(&octets.as_ptr()) =>
            {
                shared.slice_ref(octets)
            }
            _ => {
                #[cfg(all(feature = "tokio", feature = "zeroize"))]
                found.cx.copied_bytes.set(true);
                found.to_vec()?.into()
            }
        };
        Ok(())
    }
}
