//! A string whose contents are a whole encoding.

use crate::codec::{Decoder, Encoder, Step};
use crate::kept::Containing;
use crate::spec::{Constraints, Field, Holder, Layout, Node, Shape, Tag, Traits};
use crate::walk::{
    Decode, Decoding, Described, Elements, Encode, Encoding, Side, layout, list, value,
};

impl<S: Side, T: Described<S>> Described<S> for Containing<T> {
    const __SHAPE: Shape =
        Shape::new(Tag::OCTET_STRING, Holder::Containing, super::collection::OCTETS)
            .with_traits(T::__TRAITS.contained());
    const __TRAITS: Traits = T::__TRAITS.contained();
}

impl<T: Encode> Encode for Containing<T> {
    const __NODE: Node = Node::Containing;
    const __PARTS: &'static [Layout] = &[layout::of::<T>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        value::descend_writing(e)?;
        let nest = e.begin_containing(tag, c);
        value::write(e, list::element::<Encoding, T>(c).bare(), &self.0)?;
        *e.depth() += 1;
        e.end_containing(c, nest)
    }
}

#[inline(always)]
fn read<'de, D: Decoder<'de>, T: Decode<'de>, V>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    inner: impl FnOnce(&mut D, Field<'_>) -> Step<V>,
) -> Step<V> {
    value::descend_reading(d)?;
    let contained = d.begin_containing(tag, c)?;
    let value = inner(d, list::element::<Decoding, T>(c).bare())?;
    d.end_containing(contained)?;
    *d.depth() += 1;
    Ok(value)
}

impl<'de, T: Decode<'de>> Decode<'de> for Containing<T> {
    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        read::<D, T, _>(d, tag, c, |d, field| value::read(d, field).map(Self))
    }

    #[inline]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        read::<D, T, _>(d, tag, c, |d, field| value::read_into(d, field, &mut self.0))
    }
}

impl<T> Elements for Containing<T> {
    type Element = T;
}

keyed_through!([T] Containing<T>);
