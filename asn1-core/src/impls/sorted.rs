//! `BTreeSet` and `BTreeMap`, which are SET OFs without duplicates.

use alloc::collections::{BTreeMap, BTreeSet};

use super::tuple::Pair;
use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Holder, Kind, Layout, Node, Shape, Tag, Traits};
use crate::walk::{Decode, Decoding, Described, Elements, Encode, Side, layout, list, value};

const SET_OF: Shape = Shape::new(Tag::SET, Holder::Sorted, &Constraints::new(Kind::SetOf));

/// Reads elements of type `T`, and gives each to `insert`, which says whether it was new.
#[inline]
fn read<'de, D: Decoder<'de>, T: Decode<'de>, C: Default>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    insert: impl Fn(&mut C, T) -> bool,
) -> Step<C> {
    let field = list::element::<Decoding, T>(c);
    let mut items = C::default();
    // The nodes of a tree can be half empty.
    let cost = 2 * list::cost_of::<T>();
    list::read(
        d,
        tag,
        c,
        cost,
        &mut items,
        |_, _, _, _| Ok(()),
        |d, items, _| {
            let at = d.position();
            if insert(items, value::read(d, field)?) {
                Ok(())
            } else {
                Err(d.context().fail(
                    ErrorKind::Duplicate,
                    "the set or map already has this key",
                    at,
                ))
            }
        },
    )?;
    Ok(items)
}

impl<S: Side, T: Described<S>> Described<S> for BTreeSet<T> {
    const __SHAPE: Shape = SET_OF.with_traits(T::__TRAITS.contained());
    const __TRAITS: Traits = T::__TRAITS.contained();
}

impl<T: Encode> Encode for BTreeSet<T> {
    const __NODE: Node = Node::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<T>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        list::write(e, tag, c, self.iter())
    }
}

impl<'de, T: Decode<'de> + Ord> Decode<'de> for BTreeSet<T> {
    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        read(d, tag, c, Self::insert)
    }
}

impl<T> Elements for BTreeSet<T> {
    type Element = T;
}

keyed_through!([T] BTreeSet<T>);

impl<S: Side, K: Described<S>, V: Described<S>> Described<S> for BTreeMap<K, V> {
    const __SHAPE: Shape = SET_OF;
}

impl<K: Encode, V: Encode> Encode for BTreeMap<K, V> {
    const __NODE: Node = Node::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<Pair<K, V>>()];

    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        list::write(e, tag, c, self.iter().map(|(key, value)| Pair(key, value)))
    }
}

impl<'de, K: Decode<'de> + Ord, V: Decode<'de>> Decode<'de> for BTreeMap<K, V> {
    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        read(d, tag, c, |map: &mut Self, Pair(key, value)| map.insert(key, value).is_none())
    }
}

impl<K, V> Elements for BTreeMap<K, V> {
    type Element = (K, V);
}
