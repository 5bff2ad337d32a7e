//! BIT STRING.

use crate::codec::{Decoder, Encoder, Found, Step};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Holder, Kind, Layout, Node, Shape, Tag, View};
use crate::types::BitString;
use crate::walk::{Decode, Described, Encode, Encoding, Side, flags, layout, octets_of};

/// Reads a BIT STRING of the fixed size `c.min` to the front of an array that has room for it.
#[inline]
pub(super) fn read_fixed<'de, D: Decoder<'de>, const N: usize>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<[u8; N]> {
    let mut octets = [0; N];
    read_fixed_into(d, tag, c, &mut octets).map(|()| octets)
}

/// The same into `octets`, which are zero.
#[inline]
pub(super) fn read_fixed_into<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    octets: &mut [u8],
) -> Step {
    flags::read_bits(d, tag, c, |found, len| {
        let size = c.min as usize;
        if len != size && !(c.named_bits && flags::last_one(&found, &[]) <= size) {
            let text = "a BIT STRING of # bits does not fit its Rust type";
            return Err(found.cx.fail_counted(ErrorKind::Overflow, text, len, found.at));
        }
        found.copy_to(octets);
        Ok(())
    })
}

#[inline(always)]
fn bits_of<D: Side, S: Described<D>>(string: &BitString<S>) -> Bits<'_> {
    let octets = octets_of(&string.bytes);
    Bits::new(octets, (octets.len() * 8).saturating_sub(string.unused.into()))
}

impl<D: Side, S: Described<D>> Described<D> for BitString<S> {
    const __SHAPE: Shape = S::__SHAPE.storing(Shape::new(
        Tag::BIT_STRING,
        Holder::BitString,
        &const { Constraints::new(Kind::Bits) },
    ));

    #[inline]
    fn __view(&self) -> View<'_> {
        View::Bits(bits_of(self))
    }
}

impl<S: Encode> Encode for BitString<S> {
    const __NODE: Node = Node::BitString;
    const __PARTS: &'static [Layout] = &[layout::of::<S>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        flags::write_bits(e, tag, c, bits_of::<Encoding, S>(self))
    }
}

/// Stores the bits, and gives the unused count beside what `store` gives.
///
/// X.680 22.7: trailing zeros of named bits mean nothing, so every spelling gets the least size
/// that the constraint allows. Only a reference with nowhere to copy to is not given more zeros.
#[inline]
fn sized<'de, S: Decode<'de>, T>(
    found: Found<'de, '_>,
    len: usize,
    c: &Constraints<'_>,
    store: impl FnOnce(Found<'de, '_>) -> Step<T>,
) -> Step<(T, u8)> {
    let unused = |len| Bits::new(&[], len).unused();
    if c.named_bits {
        let significant = flags::last_one(&found, &[]);
        let size = c.least_size_from(significant).unwrap_or(significant);
        let octets = size.div_ceil(8);
        if octets <= found.len() && found.slice().is_some() {
            return Ok((store(found.with(found.part(0, octets)))?, unused(size)));
        }
        if !S::__SHAPE.borrowed || found.cx.has_arena() {
            return Ok((found.resized(octets, 0, store)?, unused(size)));
        }
    }
    Ok((store(found)?, unused(len)))
}

impl<'de, S: Decode<'de>> Decode<'de> for BitString<S> {
    placeholder!(bytes: S => Self { bytes, unused: 0 });

    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        let (bytes, unused) =
            flags::read_bits(d, tag, c, |found, len| sized::<S, _>(found, len, c, S::__store))?;
        Ok(Self { bytes, unused })
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        flags::read_bits(d, tag, c, |found, len| {
            ((), self.unused) =
                sized::<S, _>(found, len, c, |found| self.bytes.__store_into(found))?;
            Ok(())
        })
    }
}
