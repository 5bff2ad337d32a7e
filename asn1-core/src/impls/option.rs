//! Fields that can be absent: `Option`, and `PhantomData`, which always is.

use core::marker::PhantomData;

use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Layout, Node, Shape, Table, Tag, Traits};
use crate::walk::{Decode, Described, Elements, Encode, Side, layout};

impl<S: Side, T: Described<S>> Described<S> for Option<T> {
    const __SHAPE: Shape = T::__SHAPE.with_traits(<Self as Described<S>>::__TRAITS);
    const __TRAITS: Traits = Traits { optional: true, ..T::__TRAITS.contained() };
    const __TABLES: &'static [Table] = T::__TABLES;
}

impl<T: Encode> Encode for Option<T> {
    const __NODE: Node = Node::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<T>()];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        match self {
            Some(value) => value.__write(e, tag, c),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn __write_shared<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        self.as_ref().map_or(Ok(()), |value| value.__write_shared(e, tag, c))
    }

    #[inline(always)]
    fn __is_present(&self) -> bool {
        self.is_some()
    }
}

impl<'de, T: Decode<'de>> Decode<'de> for Option<T> {
    placeholder!(None);

    #[inline(always)]
    fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
        if const { T::__TOTAL } {
            Some(T::__gather(d, tag, c))
        } else if d.context().has_failed() {
            None
        } else {
            T::__read_shared(d, tag, c).ok()
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        Ok(Some(T::__read(d, tag, c)?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        match self {
            Some(old) if core::mem::needs_drop::<T>() => old.__read_into(d, tag, c),
            _ => Self::__read(d, tag, c).map(|new| *self = new),
        }
    }

    #[inline(always)]
    fn __absent<D: Decoder<'de>>(_: &mut D) -> Step<Self> {
        Ok(None)
    }
}

impl<T: Elements> Elements for Option<T> {
    type Element = T::Element;
}

keyed_through!([T] Option<T>);

impl<S: Side, T: ?Sized> Described<S> for PhantomData<T> {
    const __SHAPE: Shape = Shape::NULL.with_traits(<Self as Described<S>>::__TRAITS);
    const __TRAITS: Traits = Traits { phantom: true, ..Traits::PLAIN };
}

impl<T: ?Sized> Encode for PhantomData<T> {
    const __NODE: Node = Node::Nothing;

    #[inline(always)]
    fn __write<E: Encoder>(&self, _: &mut E, _: Tag, _: &Constraints<'_>) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn __is_present(&self) -> bool {
        false
    }
}

impl<'de, T: ?Sized> Decode<'de> for PhantomData<T> {
    #[inline(always)]
    fn __read<D: Decoder<'de>>(_: &mut D, _: Tag, _: &Constraints<'_>) -> Step<Self> {
        Ok(Self)
    }

    #[inline(always)]
    fn __absent<D: Decoder<'de>>(_: &mut D) -> Step<Self> {
        Ok(Self)
    }
}
