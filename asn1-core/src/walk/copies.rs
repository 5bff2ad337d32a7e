//! Chooses the strategy of a derived type, and where its walk is compiled.
//!
//! A named type or an ENUMERATED is part of whatever holds it. A flat type is a function that the
//! optimiser may inline. Any other is one that it may not: merged, the types of a large schema
//! take twice as long to build.
//!
//! The compiler optimises all functions of a module's types together, and the memory that it needs
//! grows with their size. The functions that are never inlined are therefore spread over units.
//!
//! The choice is a constant function pointer and not an `if`, since the compiler goes through all
//! that a dead branch names.

use core::marker::PhantomData;

use super::derived;
use super::side::Side;
use super::strategy::{Compact, Inlined, Strategy, Usage};
use super::traits::{Decode, Described};
use super::value::starts_blank;
use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Table, Tag};

type Writer<T, E> = fn(&T, &mut E, Tag, &Constraints<'_>) -> Step;
type Filler<T, D> = fn(&mut T, &mut D, Tag, &Constraints<'_>) -> Step;
type Reader<T, D> = fn(&mut D, Tag, &Constraints<'_>) -> Step<T>;

/// Defines the three walks of a type with the attribute `$inline`. They are compiled with the
/// module of the type that `$owner` names first.
macro_rules! copies {
    ($(#[$inline:meta])? $module:ident, $owner:ty) => {
        pub(super) mod $module {
            use super::*;

            #[allow(dead_code)]
            pub struct Unit;
            pub type Of<T> = ($owner, PhantomData<T>);

            pub trait Walks<T: ?Sized> {
                $(#[$inline])?
                fn write<S: Side, E: Encoder, M: Strategy>(value: &T, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step
                where
                    T: Described<S>,
                {
                    derived::write::<S, T, E, M>(value, e, Usage::new(tag, c))
                }

                $(#[$inline])?
                fn fill<'de, S, D: Decoder<'de>, M: Strategy>(value: &mut T, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step
                where
                    T: Decode<'de>,
                {
                    derived::fill::<T, D, M>(value, d, Usage::new(tag, c))
                }

                $(#[$inline])?
                fn read<'de, S, D: Decoder<'de>, M: Strategy>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<T>
                where
                    T: Decode<'de>,
                {
                    derived::read::<T, D, M>(d, Usage::new(tag, c))
                }
            }

            impl<T: ?Sized> Walks<T> for Of<T> {}
        }
    };
}

copies!(
    #[cfg_attr(not(debug_assertions), inline(always))]
    merged,
    *const T
);
copies!(compact, *const T);
copies!(
    #[inline]
    flat,
    *const T
);

/// Defines the units, and `choose`, which gives the copy of `$method` for the type `T`.
macro_rules! units {
    ($d:tt $($unit:ident $number:pat,)*) => {
        $(copies!(#[inline(never)] $unit, Unit);)*

        macro_rules! choose {
            ($d method:ident::<$d S:ty, $d B:ident>) => {
                match T::__TABLES {
                    // `Within` is `M` itself, but in a search.
                    tables if tables.is_empty() || M::SEARCHES => {
                        <merged::Of<T> as merged::Walks<T>>::$d method::<$d S, $d B, M::Within<T>>
                    }
                    [Table { head, .. }, ..] if $d B::COMPACT && !head.hot => {
                        <compact::Of<T> as compact::Walks<T>>::$d method::<$d S, $d B, Compact>
                    }
                    [table, ..] if table.summary.flat => {
                        <flat::Of<T> as flat::Walks<T>>::$d method::<$d S, $d B, Inlined>
                    }
                    _ => match T::__NAME.len() % 14 {
                        $($number => <$unit::Of<T> as $unit::Walks<T>>::$d method::<$d S, $d B, Inlined>,)*
                    },
                }
            };
        }
    };
}

units!($ a 0, b 1, c 2, d 3, e 4, f 5, g 6, h 7, i 8, j 9, k 10, l 11, m 12, n _,);

pub(super) const fn writer<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>()
-> Writer<T, E> {
    choose!(write::<S, E>)
}

pub(super) const fn filler<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>() -> Filler<T, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rebuild<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
        value: &mut T,
        d: &mut D,
        tag: Tag,
        c: &Constraints<'_>,
    ) -> Step {
        *value = T::__read(d, Usage::<M>::new(tag, c))?;
        Ok(())
    }
    if !T::__STRUCTURE.is_derived() || derived::is_rebuilt::<T, M>() {
        return rebuild::<T, D, M>;
    }
    choose!(fill::<(), D>)
}

pub(super) const fn reader<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>() -> Reader<T, D> {
    if starts_blank::<T, M>() && !T::__REBUILT {
        return |_, _, _| unreachable!();
    }
    choose!(read::<(), D>)
}
