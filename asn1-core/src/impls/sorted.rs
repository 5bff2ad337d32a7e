//! `BTreeSet` and `BTreeMap`, which are SET OFs without duplicates.

use alloc::collections::{BTreeMap, BTreeSet};

use super::tuple::Pair;
use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Layout, RustKind, Shape, Structure, Tag, TypeFlags, View};
use crate::walk::{
    Decode, Decoding, Described, Elements, Side, Strategy, Usage, layout, list, value,
};

const SET_OF: Shape =
    Shape::constructed(Tag::SET, RustKind::Sorted, &Constraints::new(Kind::SetOf));

/// Reads elements of type `T`, and gives each to `insert`, which says whether it was new.
#[inline]
fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
    mut insert: impl FnMut(T) -> bool,
) -> Step {
    let field = list::element::<Decoding, T>(u.c);
    // The nodes of a tree can be half empty.
    let reader = &mut list::begin(d, u, 2 * list::cost_of::<T>(), false);
    while list::next(d, reader) {
        let at = d.position();
        let is_new = value::read_field::<T, D, M>(d, field).map(&mut insert);
        if let Ok(false) = is_new {
            d.context().fail(ErrorKind::Duplicate, "the set or map already has this key", at);
        }
        reader.failed = !matches!(is_new, Ok(true));
    }
    list::end(d, reader)
}

impl<S: Side, T: Described<S>> Described<S> for BTreeSet<T> {
    const __SHAPE: Shape = SET_OF.with_flags(T::__FLAGS.contained());
    const __FLAGS: TypeFlags = T::__FLAGS.contained();
    const __STRUCTURE: Structure = Structure::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        list::inspect::<S, T>(self.iter(), c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        list::write(e, u, self.iter())
    }
}

impl<'de, T: Decode<'de> + Ord> Decode<'de> for BTreeSet<T> {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        self.clear();
        read(d, u, |item| self.insert(item))
    }
}

impl<T> Elements for BTreeSet<T> {
    type Element = T;
}

keyed_through!([T] BTreeSet<T>);

/// A field that is borrowed from a map. Unlike a reference, it is never decoded.
struct Lent<'a, T>(&'a T);

impl<S: Side, T: Described<S>> Described<S> for Lent<'_, T> {
    const __SHAPE: Shape = T::__SHAPE;
    const __FLAGS: TypeFlags = T::__FLAGS;
    const __STRUCTURE: Structure = Structure::Same;

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.0.__inspect(c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        value::write(self.0, e, u)
    }

    fn __is_present(&self) -> bool {
        self.0.__is_present()
    }
}

impl<S: Side, K: Described<S>, V: Described<S>> Described<S> for BTreeMap<K, V> {
    const __SHAPE: Shape = SET_OF;
    const __STRUCTURE: Structure = Structure::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<S, Pair<K, V>>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        let pairs = self.iter().map(|(key, value)| Pair(Lent(key), Lent(value)));
        list::inspect::<S, Pair<Lent<'_, K>, Lent<'_, V>>>(pairs, c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let field = list::element::<S, Pair<K, V>>(u.c);
        list::write_with(e, u, self.iter(), |e, (key, value)| {
            value::write_field::<S, _, E, M>(&Pair(Lent(key), Lent(value)), e, field)
        })
    }
}

impl<'de, K: Decode<'de> + Ord, V: Decode<'de>> Decode<'de> for BTreeMap<K, V> {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        self.clear();
        read(d, u, |Pair(key, value)| self.insert(key, value).is_none())
    }
}

impl<K, V> Elements for BTreeMap<K, V> {
    type Element = (K, V);
}
