//! Slices, and what all collections share: those of `u8` are OCTET STRINGs.

use crate::codec::{Call, Encoder, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Layout, RustKind, Shape, Structure, Tag, TypeFlags, View};
use crate::walk::{Decoding, Described, Elements, Side, Strategy, Usage, layout, list, run};

pub(super) const OCTETS: &Constraints<'static> = &Constraints::new(Kind::Octets);
const LIST: &Constraints<'static> = &Constraints::new(Kind::SequenceOf);

#[inline(always)]
pub(super) fn full(call: &Call, capacity: usize, at: usize) -> Fail {
    let text = "the collection is full at its capacity of #";
    call.fail_counted(ErrorKind::CollectionFull, text, capacity, at)
}

/// Whether a collection of `T` with these constraints is a string, and not a list.
#[inline(always)]
pub(super) fn holds_octets<T: Described<Decoding>>(c: &Constraints<'_>) -> bool {
    T::__FLAGS.octet && matches!(c.kind, Kind::Octets | Kind::Text)
}

impl<S: Side, T: Described<S>> Described<S> for [T] {
    const __SHAPE: Shape = if T::__FLAGS.octet {
        Shape::new(Tag::OCTET_STRING, RustKind::Bytes, OCTETS)
    } else {
        Shape::constructed(Tag::SEQUENCE, RustKind::List, LIST).with_flags(T::__FLAGS.contained())
    };
    const __FLAGS: TypeFlags = T::__FLAGS.contained();
    const __STRUCTURE: Structure = Structure::List(None);
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Octets(T::__as_octets(self))
    }

    #[inline(always)]
    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        if const { T::__FLAGS.octet } && c.kind != Kind::SetOf {
            return then(self.__view());
        }
        list::inspect::<S, T>(self.iter(), c, then)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        /// Numbers are rarely held as `u8`s, so their loop is not inlined where octets may be.
        #[inline]
        fn numbers<S: Side, T: Described<S>, E: Encoder, M: Strategy>(
            items: &[T],
            e: &mut E,
            u: Usage<'_, M>,
        ) -> Step {
            if const { run::applies::<S, T, M>(E::RULES, E::COMPACT) } {
                return (const { run::writer::<S, T, E, M>() })(e, u, items);
            }
            list::write(e, u, items.iter())
        }
        if const { !T::__FLAGS.octet && run::applies::<S, T, M>(E::RULES, E::COMPACT) } {
            return (const { run::writer::<S, T, E, M>() })(e, u, self);
        } else if const { !T::__FLAGS.octet } {
            return list::write(e, u, self.iter());
        } else if u.c.kind == Kind::Text {
            return super::text_bytes::write(e, u.tag, u.c, T::__as_octets(self));
        } else if u.c.kind != Kind::Octets {
            return numbers(self, e, u);
        }
        e.call().check_size(u.c, self.len(), e.position())?;
        e.octets(u.tag, u.c, T::__as_octets(self));
        e.end_string()
    }
}

impl<T> Elements for [T] {
    type Element = T;
}

keyed_through!([T][T]);

/// Makes a collection be described as the slice of its elements.
#[cfg(any(feature = "alloc", feature = "heapless"))]
macro_rules! as_slice {
    ([$($generics:tt)*] $type:ty, $element:ty, $capacity:expr $(, $($more:tt)*)?) => { const _: () = {
        use crate::spec::{Constraints, Layout, Structure, Shape, TypeFlags, View};
        use crate::{codec::Encoder, walk::Described, walk::Side};

        impl<S: Side, $($generics)*> Described<S> for $type where $element: Described<S> {
            const __SHAPE: Shape = <[$element] as Described<S>>::__SHAPE;
            const __FLAGS: TypeFlags = <[$element] as Described<S>>::__FLAGS;
            const __STRUCTURE: Structure = Structure::List($capacity);
            const __PARTS: &'static [Layout] = <[$element] as Described<S>>::__PARTS;

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                <[$element] as Described<S>>::__view(self)
            }

            #[inline(always)]
            fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                <[$element] as Described<S>>::__inspect(self, c, then)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                <[$element] as Described<S>>::__write(self, e, u)
            }

            $($($more)*)?
        }

        impl<$($generics)*> crate::walk::Elements for $type {
            type Element = $element;
        }
    }; };
}

#[cfg(any(feature = "alloc", feature = "heapless"))]
pub(super) use as_slice;
