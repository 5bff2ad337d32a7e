//! Fields that can be absent: `Option`, and `PhantomData`, which always is.

use core::marker::PhantomData;
use core::mem::needs_drop;

use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Layout, Shape, Structure, Table, TypeFlags, View};
use crate::walk::{Decode, Described, Elements, Side, Strategy, Usage, layout, value};

impl<S: Side, T: Described<S>> Described<S> for Option<T> {
    const __SHAPE: Shape = T::__SHAPE.with_flags(<Self as Described<S>>::__FLAGS);
    const __FLAGS: TypeFlags = TypeFlags { optional: true, ..T::__FLAGS.contained() };
    const __TABLES: &'static [Table] = T::__TABLES;
    const __BLANK: Option<usize> = Some(0);
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, T>()];

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        match self {
            Some(value) => value.__inspect(c, then),
            None => then(View::Absent),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if let Some(value) = self { value::write(value, e, u) } else { Ok(()) }
    }

    #[inline(always)]
    fn __is_present(&self) -> bool {
        self.is_some()
    }

    #[inline(always)]
    fn __write_absent<E: Encoder>(&self, _: &mut E) -> Step {
        Ok(())
    }
}

impl<'de, T: Decode<'de>> Decode<'de> for Option<T> {
    const __ON_HEAP: bool = T::__ON_HEAP;
    blank!(filled: None);
    const __FORWARDS: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { value::starts_blank::<T, M>() } {
            value::fill(value::some_or_blank(self), d, u)
        } else if const { needs_drop::<T>() }
            && let Some(old) = self
        {
            value::fill(old, d, u)
        } else {
            *self = Some(value::read(d, u)?);
            Ok(())
        }
    }

    #[inline(always)]
    fn __absent<D: Decoder<'de>>(_: &mut D) -> Step<Self> {
        Ok(None)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill_absent<D: Decoder<'de>>(&mut self, _: &mut D) -> Step {
        #[cold]
        #[inline(never)]
        fn clear<T>(slot: &mut Option<T>) {
            *slot = None;
        }
        if const { !needs_drop::<T>() || D::COMPACT } {
            *self = None;
        } else if self.is_some() {
            clear(self);
        }
        Ok(())
    }
}

impl<T: Elements> Elements for Option<T> {
    type Element = T::Element;
}

keyed_through!([T] Option<T>);

impl<S: Side, T: ?Sized> Described<S> for PhantomData<T> {
    const __SHAPE: Shape = Shape::ABSENT;
    const __FLAGS: TypeFlags = Shape::ABSENT.flags;
    const __STRUCTURE: Structure = Structure::Nothing;

    fn __view(&self) -> View<'_> {
        View::Absent
    }

    fn __write<E: Encoder, M: Strategy>(&self, _: &mut E, _: Usage<'_, M>) -> Step {
        Ok(())
    }
}

impl<'de, T: ?Sized> Decode<'de> for PhantomData<T> {
    blank!(filled: Self);

    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, _: &mut D, _: Usage<'_, M>) -> Step {
        Ok(())
    }
}
