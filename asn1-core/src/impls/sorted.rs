//! Sets and maps, which are SET OFs without duplicates. All are written in the order of their keys.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet, hash_map::RandomState};

use super::tuple::Pair;
use crate::codec::{Context, Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Layout, RustKind, Shape, Structure, Tag, TypeFlags, View};
use crate::walk::{
    Decode, Decoding, Described, Elements, Side, Strategy, Usage, layout, list, value,
};
use crate::wipe;

const SET_OF: Shape =
    Shape::constructed(Tag::SET, RustKind::Sorted, &Constraints::new(Kind::SetOf));

/// What an element of a tree costs: the nodes can be half empty.
const fn in_tree<T>() -> usize {
    2 * list::cost_of::<T>()
}

/// The same in a hash table. Each slot has a control byte, and while a table that is 7/8 full moves
/// to one of twice the size, there are 24/7 slots for each element.
#[cfg(feature = "std")]
const fn in_table<T>() -> usize {
    4 * (size_of::<T>() + 1)
}

/// Reads elements of type `T` that `cost` so many bytes each. `insert` is given each with its
/// offset, and says whether it was new. The call then tells whether a secret lies in that element.
#[inline]
fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
    cost: usize,
    mut insert: impl FnMut(T, &Context<'de>, usize) -> Step<bool>,
) -> Step {
    let field = list::element::<Decoding, T>(u.c);
    let outer = d.context().has_inline_secret::<T>();
    let reader = &mut list::begin(d, u, cost, false);
    while list::next(d, reader) {
        let at = d.position();
        d.context().set_inline_secret::<T>(false);
        let item = value::read_field::<T, D, M>(d, field);
        let is_new = item.and_then(|item| insert(item, d.context(), at));
        if let Ok(false) = is_new {
            d.context().fail(ErrorKind::Duplicate, "the set or map already has this key", at);
        }
        reader.failed = !matches!(is_new, Ok(true));
    }
    d.context().set_inline_secret::<T>(outer);
    list::end(d, reader)
}

/// Refuses the `T` that has just been read if a secret lies in it. A B-tree moves its entries as it
/// grows, and frees nodes that cannot be wiped.
#[inline]
fn admit_to_tree<T>(cx: &Context<'_>, at: usize) -> Step {
    if cx.has_inline_secret::<T>() {
        let text = "a B-tree would leave copies of this `Secret` in freed memory: \
            hold it on the heap, as `Secret<Vec<u8>>` does, or use a `Vec` in place of the set or map";
        return Err(cx.fail(ErrorKind::Rejected, text, at));
    }
    Ok(())
}

/// The value of an entry of a `BTreeMap`. One that has a blank is put in once the tree has its final
/// shape, so a secret may lie in it.
struct Late<V>(V);

impl<V: Described<Decoding>> Described<Decoding> for Late<V> {
    const __SHAPE: Shape = V::__SHAPE;
    const __FLAGS: TypeFlags = V::__FLAGS;
    const __BLANK: Option<usize> = V::__BLANK;
    const __STRUCTURE: Structure = Structure::Same;
}

impl<'de, V: Decode<'de>> Decode<'de> for Late<V> {
    const __IN_PLACE: bool = V::__IN_PLACE;
    const __FORWARDS: bool = true;

    #[inline]
    fn __blank() -> Self {
        Self(V::__blank())
    }

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        let in_key = d.context().has_inline_secret::<V>();
        value::fill(&mut self.0, d, u).map(|()| Self::forget_secrets(d.context(), in_key))
    }

    #[inline]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        let in_key = d.context().has_inline_secret::<V>();
        value::read(d, u).map(Self).inspect(|_| Self::forget_secrets(d.context(), in_key))
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        V::__absent(d).map(Self)
    }
}

impl<V: Described<Decoding>> Late<V> {
    #[inline(always)]
    fn forget_secrets(cx: &Context<'_>, in_key: bool) {
        if V::__BLANK.is_some() {
            cx.set_inline_secret::<V>(in_key);
        }
    }
}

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

/// Describes a set. `$sorted` gives its elements in order.
macro_rules! set {
    ($type:ident<T $(: $bound:ident, $H:ident)?>, |$set:ident| $sorted:expr) => {
        impl<S: Side, T: Described<S> $(+ $bound, $H)?> Described<S> for $type<T $(, $H)?> {
            const __SHAPE: Shape = SET_OF.with_flags(T::__FLAGS.contained());
            const __FLAGS: TypeFlags = T::__FLAGS.contained();
            const __STRUCTURE: Structure = Structure::List(None);
            const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

            fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                list::inspect::<S, T>(self.iter(), c, then)
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                let $set = self;
                list::write(e, u, $sorted)
            }
        }

        impl<T $(, $H)?> Elements for $type<T $(, $H)?> {
            type Element = T;
        }

        keyed_through!([T $(, $H)?] $type<T $(, $H)?>);
    };
}

/// The same for a map.
macro_rules! map {
    ($type:ident<K $(: $bound:ident, $H:ident)?>, |$map:ident| $sorted:expr) => {
        impl<S: Side, V: Described<S>, K: Described<S> $(+ $bound, $H)?> Described<S>
            for $type<K, V $(, $H)?>
        {
            const __SHAPE: Shape = SET_OF;
            const __STRUCTURE: Structure = Structure::List(None);
            const __PARTS: &'static [Layout] = &[layout::of::<S, Pair<K, V>>()];

            fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                let pairs = self.iter().map(|(key, value)| Pair(Lent(key), Lent(value)));
                list::inspect::<S, Pair<Lent<'_, K>, Lent<'_, V>>>(pairs, c, then)
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                let ($map, field) = (self, list::element::<S, Pair<K, V>>(u.c));
                list::write_with(e, u, $sorted, |e, (key, value)| {
                    value::write_field::<S, _, E, M>(&Pair(Lent(key), Lent(value)), e, field)
                })
            }
        }

        impl<K, V $(, $H)?> Elements for $type<K, V $(, $H)?> {
            type Element = (K, V);
        }
    };
}

/// What is read for a set or map once the call has met a secret. Those move their entries as they
/// grow, and the copies cannot be wiped, so these wait until the final shape is known.
struct Waiting<V>(Vec<Option<V>>);

impl<V> Waiting<V> {
    /// Pays for an entry with the key `K` to wait, in a tree and in a list that doubles.
    fn admit<K>(cx: &Context<'_>, at: usize) -> Step {
        cx.charge(4 * size_of::<(K, usize, Option<V>)>(), at)
    }

    /// Gives the place of `value`.
    fn push(&mut self, value: V) -> usize {
        wipe::reserve(&mut self.0, 1);
        self.0.push(Some(value));
        self.0.len() - 1
    }

    fn take(&mut self, place: usize) -> V {
        self.0[place].take().expect("each place has one key")
    }
}

impl<V> Drop for Waiting<V> {
    fn drop(&mut self) {
        let is_used = !self.0.is_empty();
        wipe::free(core::mem::take(&mut self.0), is_used);
    }
}

set!(BTreeSet<T>, |set| set.iter());
map!(BTreeMap<K>, |map| map.iter());

impl<'de, T: Decode<'de> + Ord> Decode<'de> for BTreeSet<T> {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        self.clear();
        read(d, u, in_tree::<T>(), |item, cx, at| {
            admit_to_tree::<T>(cx, at).map(|()| self.insert(item))
        })
    }
}

impl<'de, K: Decode<'de> + Ord, V: Decode<'de>> Decode<'de> for BTreeMap<K, V> {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        self.clear();
        let (mut places, mut waiting) = (BTreeMap::new(), Waiting(Vec::new()));
        read(d, u, in_tree::<Pair<K, V>>(), |Pair(key, Late(value)), cx, at| {
            admit_to_tree::<Pair<K, V>>(cx, at)?;
            if !cx.has_secret() || V::__BLANK.is_none() {
                return Ok(self.insert(key, value).is_none());
            }
            for (key, value) in core::mem::take(self) {
                Waiting::<V>::admit::<K>(cx, at)?;
                places.insert(key, waiting.push(value));
            }
            Waiting::<V>::admit::<K>(cx, at)?;
            Ok(places.insert(key, waiting.push(value)).is_none())
        })?;
        if wipe::ENABLED && !places.is_empty() {
            let order: Vec<usize> = places.values().copied().collect();
            self.extend(places.into_keys().map(|key| (key, V::__blank())));
            self.values_mut().zip(order).for_each(|(blank, place)| *blank = waiting.take(place));
        }
        Ok(())
    }
}

#[cfg(feature = "std")]
const _: () = {
    fn sorted<T>(
        items: impl Iterator<Item = T>,
        order: fn(&T, &T) -> core::cmp::Ordering,
    ) -> Vec<T> {
        let mut items: Vec<T> = items.collect();
        items.sort_unstable_by(order);
        items
    }

    /// The entries that wait for a hash table, and the hash and place of each. The table's own hasher
    /// might give a key away.
    struct Entries<K, V>(Waiting<(K, V)>, BTreeSet<(u64, usize)>, RandomState);

    impl<K: Eq + Hash, V> Entries<K, V> {
        fn new() -> Self {
            Self(Waiting(Vec::new()), BTreeSet::new(), RandomState::new())
        }

        /// Says whether `key` was new.
        fn push(&mut self, key: K, value: V, cx: &Context<'_>, at: usize) -> Step<bool> {
            Waiting::<(K, V)>::admit::<u64>(cx, at)?;
            let Self(waiting, places, state) = self;
            let hash = state.hash_one(&key);
            let is_other = |&(_, place): &(u64, usize)| {
                waiting.0[place].as_ref().is_none_or(|(other, _)| *other != key)
            };
            let is_new = places.range((hash, 0)..=(hash, usize::MAX)).all(is_other);
            places.insert((hash, waiting.push((key, value))));
            Ok(is_new)
        }

        fn drain(&mut self) -> impl ExactSizeIterator<Item = (K, V)> {
            (0..self.1.len()).map(|place| self.0.take(place))
        }
    }

    set!(HashSet<T: Ord, H>, |set| sorted(set.iter(), Ord::cmp).iter().copied());
    map!(HashMap<K: Ord, H>, |map| sorted(map.iter(), |a, b| a.0.cmp(b.0)).iter().copied());

    impl<'de, T: Decode<'de> + Ord + Hash, H: BuildHasher + Default> Decode<'de> for HashSet<T, H> {
        blank!(filled: Self::default());

        #[inline]
        fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
            self.clear();
            self.shrink_to_fit();
            let mut waiting = None;
            read(d, u, in_table::<T>(), |item, cx, at| {
                if !cx.has_secret() {
                    return Ok(self.insert(item));
                }
                let waiting = waiting.get_or_insert_with(Entries::new);
                Ok(!self.contains(&item) && waiting.push(item, (), cx, at)?)
            })?;
            if let Some(entries) = waiting.as_mut().map(Entries::drain) {
                self.reserve(entries.len());
                self.extend(entries.map(|(item, ())| item));
            }
            Ok(())
        }
    }

    impl<'de, K: Decode<'de> + Ord + Hash, V: Decode<'de>, H: BuildHasher + Default> Decode<'de>
        for HashMap<K, V, H>
    {
        blank!(filled: Self::default());

        #[inline]
        fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
            self.clear();
            self.shrink_to_fit();
            let mut waiting = None;
            read(d, u, in_table::<Pair<K, V>>(), |Pair(key, value), cx, at| {
                if !cx.has_secret() {
                    return Ok(self.insert(key, value).is_none());
                }
                let waiting = waiting.get_or_insert_with(Entries::new);
                Ok(!self.contains_key(&key) && waiting.push(key, value, cx, at)?)
            })?;
            if let Some(entries) = waiting.as_mut().map(Entries::drain) {
                self.reserve(entries.len());
                self.extend(entries);
            }
            Ok(())
        }
    }
};
