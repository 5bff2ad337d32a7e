//! `Bytes`, which shares the buffer that it was decoded from.

use alloc::vec::Vec;

use bytes::Bytes;

use super::collection::as_slice;
use crate::codec::{Contents, Decoder, Encoder, Found, Step};
use crate::spec::{Constraints, Kind, Shape, Tag};
use crate::walk::value::read_octets;
use crate::walk::{Decode, Described, Encode, Side};

as_slice!([] Bytes, u8, None);

impl<'de> Decode<'de> for Bytes {
    placeholder!(Self::new());

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        Vec::<u8>::__read(d, tag, c).map(Self::from)
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        // What is lent may also be a DEFAULT, or lie in the arena.
        if let (Contents::Lent(octets), Some(shared)) = (found.contents, found.cx.shared)
            && shared.as_ptr_range().contains(&octets.as_ptr())
        {
            return Ok(shared.slice_ref(octets));
        }
        found.to_vec().map(Self::from)
    }
}
