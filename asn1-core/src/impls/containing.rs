//! A string whose contents are a whole encoding.

use crate::codec::{Decoder, Encoder, Step, contained};
use crate::kept::Containing;
use crate::spec::{Constraints, Field, Layout, RustKind, Shape, Structure, Tag, TypeFlags, View};
use crate::walk::{
    Decode, Decoding, Described, Elements, Side, Strategy, Usage, layout, list, value,
};

impl<S: Side, T: Described<S>> Described<S> for Containing<T> {
    const __SHAPE: Shape =
        Shape::constructed(Tag::OCTET_STRING, RustKind::Containing, super::collection::OCTETS)
            .with_flags(T::__FLAGS.contained());
    const __FLAGS: TypeFlags = T::__FLAGS.contained();
    const __BLANK: Option<usize> = T::__BLANK;
    const __STRUCTURE: Structure = Structure::Containing;
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        list::inspect::<S, T>(core::iter::once(&self.0), c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        value::descend_writing(e)?;
        let level = e.begin_containing(u.tag, u.c);
        value::write_field::<S, T, E, M>(&self.0, e, list::element::<S, T>(u.c).bare())?;
        *e.depth() += 1;
        e.end_containing(u.c, level)
    }
}

#[inline(always)]
fn inside<'de, T: Decode<'de>, D: Decoder<'de>, M, V>(
    d: &mut D,
    u: Usage<'_, M>,
    contents: impl FnOnce(&mut D, Field<'_>) -> Step<V>,
) -> Step<V> {
    value::descend_reading(d)?;
    let value = contained::read(
        d,
        u.tag,
        u.c,
        #[inline(always)]
        |d| contents(d, list::element::<Decoding, T>(u.c).bare()),
    )?;
    *d.depth() += 1;
    Ok(value)
}

impl<'de, T: Decode<'de>> Decode<'de> for Containing<T> {
    const __ON_HEAP: bool = T::__ON_HEAP;
    const __IN_PLACE: bool = T::__BLANK.is_some();

    #[inline]
    fn __blank() -> Self {
        Self(T::__blank())
    }

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        inside::<T, D, M, _>(d, u, |d, field| value::fill_field::<T, D, M>(&mut self.0, d, field))
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        inside::<T, D, M, _>(d, u, |d, field| value::read_field::<T, D, M>(d, field).map(Self))
    }
}

impl<T> Elements for Containing<T> {
    type Element = T;
}

keyed_through!([T] Containing<T>);
