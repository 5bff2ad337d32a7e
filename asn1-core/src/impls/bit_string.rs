//! BIT STRING.

use crate::codec::{Decoder, Encoder, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{Bits, Constraints, Kind, Layout, RustKind, Shape, Structure, Tag, View};
use crate::types::BitString;
use crate::walk::value::octets_of;
use crate::walk::{Decode, Described, Side, Strategy, Usage, flags, layout};

/// Reads a BIT STRING of the fixed size `c.min` to the front of `octets`, which have room for it.
#[inline]
pub(super) fn fill_fixed<'de, D: Decoder<'de>>(
    octets: &mut [u8],
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step {
    flags::read_bits(d, tag, c, |found, len| {
        let size = c.min as usize;
        if len != size && !(c.named_bits && flags::last_one(&found, &[]) <= size) {
            let text = "a BIT STRING of # bits does not fit its Rust type";
            return Err(found.cx.fail_counted(ErrorKind::Overflow, text, len, found.at));
        }
        octets.fill(0);
        found.copy_to(octets);
        Ok(())
    })
}

#[inline(always)]
fn bits_of<S: Side, B: Described<S>>(string: &BitString<B>) -> Bits<'_> {
    let octets = octets_of(&string.bytes);
    Bits::new(octets, (octets.len() * 8).saturating_sub(string.unused.into()))
}

impl<S: Side, B: Described<S>> Described<S> for BitString<B> {
    const __SHAPE: Shape = B::__SHAPE.storing(Shape::new(
        Tag::BIT_STRING,
        RustKind::BitString,
        &const { Constraints::new(Kind::Bits) },
    ));
    const __STRUCTURE: Structure = Structure::BitString;
    const __PARTS: &'static [Layout] = &[layout::of::<S, B>()];

    #[inline]
    fn __view(&self) -> View<'_> {
        View::Bits(bits_of(self))
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        flags::write_bits(e, u.tag, u.c, bits_of(self))
    }
}

/// Stores the bits, and gives the count of unused ones.
///
/// X.680 22.7: trailing zeros of named bits mean nothing, so every spelling gets the least size
/// that the constraint allows. Only a reference with nowhere to copy to is not given more zeros.
#[inline]
fn store<'de, B: Decode<'de>>(
    bytes: &mut B,
    found: RawContents<'de, '_>,
    len: usize,
    c: &Constraints<'_>,
) -> Step<u8> {
    let unused = |len| Bits::new(&[], len).unused();
    if c.named_bits {
        let significant = flags::last_one(&found, &[]);
        let size = c.least_size_from(significant).unwrap_or(significant);
        let octets = size.div_ceil(8);
        if octets <= found.len() && found.slice().is_some() {
            return bytes.__store(found.with(found.part(0, octets))).map(|()| unused(size));
        }
        if !B::__SHAPE.borrowed || found.cx.has_arena() {
            return found.resized(octets, 0, |found| bytes.__store(found)).map(|()| unused(size));
        }
    }
    bytes.__store(found).map(|()| unused(len))
}

impl<'de, B: Decode<'de>> Decode<'de> for BitString<B> {
    const __ON_HEAP: bool = B::__ON_HEAP;
    blank!(filled: Self { bytes: B::__blank(), unused: 0 });

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        flags::read_bits(d, u.tag, u.c, |found, len| {
            self.unused = store(&mut self.bytes, found, len, u.c)?;
            Ok(())
        })
    }
}
