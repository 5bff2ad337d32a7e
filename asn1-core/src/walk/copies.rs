//! Chooses the strategy of a derived type, and where its walk is compiled.
//!
//! A named type or an ENUMERATED is part of whatever holds it. A flat type is a function that the
//! optimiser may inline. Any other is one that it may not: merged, the types of a large schema
//! take twice as long to build.
//!
//! The choice is a constant function pointer and not an `if`, since the compiler goes through all
//! that a dead branch names.

use super::derived;
use super::strategy::{Compact, Inlined, Strategy, Usage};
use super::traits::{Decode, Described, Side};
use super::value::starts_blank;
use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Table, Tag};

type Writer<T, E> = fn(&T, &mut E, Tag, &Constraints<'_>) -> Step;
type Filler<T, D> = fn(&mut T, &mut D, Tag, &Constraints<'_>) -> Step;
type Reader<T, D> = fn(&mut D, Tag, &Constraints<'_>) -> Step<T>;

/// Defines the three walks of a type with the attribute `$inline`.
macro_rules! copies {
    ($module:ident, $(#[$inline:meta])?) => {
        pub(super) mod $module {
            use super::*;

            // As methods they are compiled with the module of the type, not all in one unit.
            pub trait Writes<S: Side>: Described<S> {
                $(#[$inline])?
                fn write<E: Encoder, M: Strategy>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                    derived::write::<S, Self, E, M>(self, e, Usage::new(tag, c))
                }
            }

            pub trait Reads<'de>: Decode<'de> {
                $(#[$inline])?
                fn fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
                    derived::fill::<Self, D, M>(self, d, Usage::new(tag, c))
                }

                $(#[$inline])?
                fn read<D: Decoder<'de>, M: Strategy>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                    derived::read::<Self, D, M>(d, Usage::new(tag, c))
                }
            }

            impl<S: Side, T: Described<S> + ?Sized> Writes<S> for T {}

            impl<'de, T: Decode<'de>> Reads<'de> for T {}
        }
    };
}

copies!(merged, #[cfg_attr(not(debug_assertions), inline(always))]);
copies!(flat,);
copies!(separate, #[inline(never)]);

/// The copy of `$method` for a type with `$tables`, in a call that is `$compact` or not.
macro_rules! choose {
    ($tables:expr, $compact:expr, $Trait:ident<$of:tt>::$method:ident::<$B:ident>) => {
        match $tables {
            [] => <T as merged::$Trait<$of>>::$method::<$B, M>,
            [Table { head, .. }, ..] if $compact && !head.hot => {
                <T as flat::$Trait<$of>>::$method::<$B, Compact>
            }
            [table, ..] if table.is_flat() => <T as flat::$Trait<$of>>::$method::<$B, Inlined>,
            _ => <T as separate::$Trait<$of>>::$method::<$B, Inlined>,
        }
    };
}

pub(super) const fn writer<S: Side, T: Described<S> + ?Sized, E: Encoder, M: Strategy>()
-> Writer<T, E> {
    choose!(T::__TABLES, E::COMPACT, Writes<S>::write::<E>)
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
    choose!(T::__TABLES, D::COMPACT, Reads<'de>::fill::<D>)
}

pub(super) const fn reader<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>() -> Reader<T, D> {
    if starts_blank::<T, M>() && !T::__REBUILT {
        return |_, _, _| unreachable!();
    }
    choose!(T::__TABLES, D::COMPACT, Reads<'de>::read::<D>)
}
