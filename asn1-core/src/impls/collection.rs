//! Slices and arrays, and what all collections share: those of `u8` are OCTET STRINGs.

use crate::codec::{Call, Decoder, Encoder, Fail, Found, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Bits, Constraints, Holder, Interval, Kind, Layout, Node, Shape, Tag, Traits, View,
};
use crate::walk::shared::{self, leaf};
use crate::walk::value::read_octets;
use crate::walk::{
    Decode, Decoding, Described, Elements, Encode, Encoding, Side, flags, layout, list, value,
};

pub(super) const OCTETS: &Constraints<'static> = &Constraints::new(Kind::Octets);
const LIST: &Constraints<'static> = &Constraints::new(Kind::SequenceOf);

#[inline(always)]
pub(super) fn full(call: &Call, capacity: usize, at: usize) -> Fail {
    call.fail_counted(
        ErrorKind::CollectionFull,
        "the collection is full at its capacity of #",
        capacity,
        at,
    )
}

#[inline(always)]
fn not_the_length(call: &Call, len: usize, at: usize) -> Fail {
    call.fail_counted(ErrorKind::Overflow, "the array needs a size of exactly #", len, at)
}

impl<S: Side, T: Described<S>> Described<S> for [T] {
    const __SHAPE: Shape = if T::__TRAITS.octet {
        Shape::new(Tag::OCTET_STRING, Holder::Bytes, OCTETS)
    } else {
        Shape::new(Tag::SEQUENCE, Holder::List, LIST).with_traits(T::__TRAITS.contained())
    };
    const __TRAITS: Traits = T::__TRAITS.contained();

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        T::__as_octets(self).map_or(View::Other, View::Octets)
    }
}

impl<T: Encode> Encode for [T] {
    const __NODE: Node = Node::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<T>()];

    #[inline(never)]
    fn __write_shared<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return self.__write(e, tag, c);
        }
        list::write_shared(e, tag, c, self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            e.call().check_size(c, self.len(), e.position())?;
            e.octets(tag, c, T::__as_octets(self).unwrap_or(&[]));
            return Ok(());
        }
        let field = list::element::<Encoding, T>(c);
        list::write_with(
            e,
            tag,
            c,
            self.iter(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |e: &mut E, item| value::write(e, field, item),
        )
    }
}

impl<T> Elements for [T] {
    type Element = T;
}

keyed_through!([T][T]);

/// Makes a collection be described, encoded and keyed as the slice of its elements.
#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! as_slice {
    ([$($generics:tt)*] $type:ty, $element:ty, $capacity:expr) => {
        impl<S: Side, $($generics)*> Described<S> for $type where $element: Described<S> {
            const __SHAPE: Shape = <[$element] as Described<S>>::__SHAPE;
            const __TRAITS: crate::spec::Traits = <[$element] as Described<S>>::__TRAITS;

            #[inline(always)]
            fn __view(&self) -> crate::spec::View<'_> {
                <[$element] as Described<S>>::__view(self)
            }
        }

        impl<$($generics)*> Encode for $type where $element: Encode {
            const __NODE: crate::spec::Node = crate::spec::Node::List($capacity);
            const __PARTS: &'static [crate::spec::Layout] = <[$element]>::__PARTS;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                <[$element]>::__write(self, e, tag, c)
            }

            #[inline(always)]
            fn __write_shared<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                <[$element]>::__write_shared(self, e, tag, c)
            }
        }

        impl<$($generics)*> crate::walk::Elements for $type {
            type Element = $element;
        }
    };
}

#[cfg(any(feature = "alloc", feature = "heapless"))]
pub(super) use as_slice;

impl<'de: 'a, 'a, T: Decode<'de>> Decode<'de> for &'a [T] {
    placeholder!(&[]);

    #[cfg(feature = "bumpalo")]
    #[inline(never)]
    fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return leaf::octets(d, tag, c, Self::__store).unwrap_or_default();
        }
        let Some(arena) = d.context().arena else {
            let _ = shared::checked(d, ()).map(|()| super::pointer::needs_arena(d));
            return &[];
        };
        let mut steps = list::Steps::begin(d, tag, c, list::cost_of::<T>());
        let mut items = bumpalo::collections::Vec::new_in(arena);
        while steps.next(d, c) {
            let field = list::element::<Decoding, T>(c);
            if items.try_reserve_exact(steps.room() - items.len()).is_err() {
                d.context().arena_full(d.position());
            } else if const { T::__TOTAL } {
                items.push(shared::gather(d, field));
            } else if let Ok(item) = shared::read(d, field) {
                items.push(item);
            }
        }
        items.into_bump_slice()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        #[cfg(feature = "bumpalo")]
        if let Some(arena) = d.context().arena {
            let field = list::element::<Decoding, T>(c);
            let mut items = bumpalo::collections::Vec::new_in(arena);
            list::read(
                d,
                tag,
                c,
                list::cost_of::<T>(),
                &mut items,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |items, room, cx, at| {
                    items.try_reserve_exact(room - items.len()).map_err(|_| cx.arena_full(at))
                },
                #[cfg_attr(not(debug_assertions), inline(always))]
                |d, items, _| value::read(d, field).map(|item| items.push(item)),
            )?;
            return Ok(items.into_bump_slice());
        }
        Err(super::pointer::needs_arena(d))
    }

    #[inline(always)]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        found.lend().map(T::__from_octets)
    }
}

impl<S: Side, T: Described<S>, const N: usize> Described<S> for [T; N] {
    const __SHAPE: Shape = {
        let mut shape = <[T] as Described<S>>::__SHAPE;
        shape.field.constraints = &const {
            <[T] as Described<S>>::__SHAPE.field.constraints.bounded(Interval::single(N))
        };
        if T::__TRAITS.octet {
            shape.holder = Holder::ByteArray;
        }
        shape
    };
    const __TRAITS: Traits = T::__TRAITS.contained();

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        <[T] as Described<S>>::__view(self)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    const __NODE: Node = Node::List(Some(N));
    const __PARTS: &'static [Layout] = &[layout::of::<T>()];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        if T::__TRAITS.octet && c.kind == Kind::Bits {
            let bits = Bits::new(T::__as_octets(self).unwrap_or(&[]), c.min as usize);
            if bits.octet(N.saturating_sub(1)) & !(0xff << bits.unused()) != 0 {
                return Err(
                    e.fail(ErrorKind::Constraint, "a bit is set past the end of the BIT STRING")
                );
            }
            return flags::write_bits(e, tag, c, bits);
        }
        self.as_slice().__write(e, tag, c)
    }
}

/// Reads an element, an `E`, for each of the `slots`, by `read`. An empty one costs a byte.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_exactly<'de, D: Decoder<'de>, E, T>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    mut slots: &mut [T],
    read: impl Fn(&mut D, &mut T) -> Step,
) -> Step {
    let (at, size) = (d.position(), slots.len());
    if size_of::<E>() == 0 {
        d.context().charge(size, at)?;
    }
    let misfit = |d: &D, len| misfit(d.context(), c, len, size, at);
    let len = list::read(
        d,
        tag,
        c,
        0,
        &mut slots,
        |_, _, _, _| Ok(()),
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, slots, index| match slots.get_mut(index) {
            Some(slot) => read(d, slot),
            None => Err(misfit(d, index + 1)),
        },
    )?;
    if len == size { Ok(()) } else { Err(misfit(d, len)) }
}

#[inline(always)]
fn copy_exactly(found: Found<'_, '_>, octets: &mut [u8]) -> Step {
    if found.len() != octets.len() {
        return Err(not_the_length(found.cx, octets.len(), found.at));
    }
    found.copy_to(octets);
    Ok(())
}

/// Reads an array of `u8` for the compact strategy, which has one function for every length.
#[inline(never)]
fn fill<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>, octets: &mut [u8]) -> Step {
    shared::checked(d, ())?;
    match c.kind {
        Kind::Octets => leaf::octets(d, tag, c, |found| copy_exactly(found, octets)),
        Kind::Bits => super::bit_string::read_fixed_into(d, tag, c, octets),
        _ => {
            let (mut steps, mut slots) = (list::Steps::begin(d, tag, c, 0), octets.iter_mut());
            let (at, size) = (steps.at, slots.len());
            while steps.next(d, c) {
                let Some(slot) = slots.next() else {
                    misfit(d.context(), c, size + 1, size, at);
                    continue;
                };
                *slot = shared::gather(d, list::element::<Decoding, u8>(c));
            }
            shared::checked(d, ())?;
            match slots.len() {
                0 => Ok(()),
                left => Err(misfit(d.context(), c, size - left, size, at)),
            }
        }
    }
}

/// The error for `len` elements where an array has `size`.
#[inline(always)]
fn misfit(call: &Call, c: &Constraints<'_>, len: usize, size: usize, at: usize) -> Fail {
    call.check_size(c, len, at).err().unwrap_or_else(|| not_the_length(call, size, at))
}

impl<'de, T: Decode<'de>, const N: usize> Decode<'de> for [T; N] {
    const __TOTAL: bool = T::__TRAITS.octet;

    #[inline(always)]
    fn __assemble<D: Decoder<'de>>(_: &mut D, _: Tag) -> Self {
        [0; N].map(T::__from_octet)
    }

    #[inline(never)]
    fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
        let mut octets = [0; N];
        let _ = fill(d, tag, c, &mut octets);
        octets.map(T::__from_octet)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if T::__TRAITS.octet && c.kind == Kind::Bits {
            return Ok(super::bit_string::read_fixed::<D, N>(d, tag, c)?.map(T::__from_octet));
        }
        if const { T::__TRAITS.octet } && c.kind == Kind::Octets {
            return read_octets(d, tag, c, Self::__store);
        }
        let field = list::element::<Decoding, T>(c);
        let mut slots = [const { None }; N];
        read_exactly::<D, T, _>(
            d,
            tag,
            c,
            &mut slots,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |d: &mut D, slot: &mut Option<T>| value::read(d, field).map(|item| *slot = Some(item)),
        )?;
        Ok(slots.map(|slot| slot.expect("`read_exactly` fills every slot")))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        if T::__TRAITS.octet {
            return Self::__read(d, tag, c).map(|new| *self = new);
        }
        let field = list::element::<Decoding, T>(c);
        read_exactly::<D, T, _>(
            d,
            tag,
            c,
            self,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |d: &mut D, slot: &mut T| value::read_into(d, field, slot),
        )
    }

    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        let mut octets = [0; N];
        copy_exactly(found, &mut octets)?;
        Ok(octets.map(T::__from_octet))
    }
}

impl<T, const N: usize> Elements for [T; N] {
    type Element = T;
}

keyed_through!([T, const N: usize] [T; N]);
