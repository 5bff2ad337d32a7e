//! The fields of a struct as a tuple, and the loops over them.
//!
//! An element is a reference to a plain field, a wrapper that says how the field differs, or above
//! 16 fields another tuple. `index` is that of the first member that an element stands for. With
//! `ALL` every member is visited in turn, and otherwise only the cursor's next one.

use core::marker::PhantomData;

use super::reading::Reading;
use super::side::Side;
use super::strategy::Strategy;
use super::writing::Writing;
use crate::codec::{Additions, Decoder, Encoder};
use crate::spec::{Inspector, Table};

/// The unknown additions of a value, if it has kept any.
pub type KeptAdditions<'a> = Option<(Additions, &'a [u8])>;

/// Where a loop is. It is two words, so that it stays in registers and its constants fold early.
#[derive(Clone, Copy)]
pub struct At {
    pub(super) table: &'static Table,
    pub(super) index: usize,
}

impl At {
    #[inline(always)]
    pub(super) const fn start(table: &'static Table) -> Self {
        Self { table, index: 0 }
    }
}

/// Fields that are looked at.
pub trait Fields<S: Side> {
    const LEN: usize = 1;
    /// Whether writing one needs what [`Self::mark`] finds, even in rules without presence bits.
    const MARKED: bool = true;

    /// Sets the presence bits in `words`, and finds the unknown additions.
    fn mark<'a>(&'a self, at: At, words: &mut [u64], unknown: &mut KeptAdditions<'a>);

    /// Says whether to go on.
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool;

    /// Gives `then` the value of the member `wanted`.
    fn inspect(&self, at: At, wanted: usize, then: Inspector<'_>) -> bool;
}

/// Fields that are decoded into.
pub trait FieldsMut<'de> {
    const LEN: usize = 1;

    /// Says whether to go on. `selected` has the variant that each open member's key has selected.
    fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
        &mut self,
        at: At,
        r: &mut Reading<'_, 'de, D, M>,
        selected: &mut [u16],
    ) -> bool;
}

/// The fields of a value that is still to be put together.
pub trait NewFields<'de>: Sized {
    /// Room to decode them into, for a value that has no blank.
    type Pending: FieldsMut<'de>;

    fn blank() -> Self;

    fn pending() -> Self::Pending;

    /// `None` unless all have been decoded.
    fn finish(pending: Self::Pending) -> Option<Self>;
}

/// A field that is decoded as the kind of member `K`.
pub struct With<P, K>(pub P, pub PhantomData<K>);

#[inline(always)]
pub const fn with<K, P>(field: P) -> With<P, K> {
    With(field, PhantomData)
}

/// Tells a tuple of new fields from one field whose type is a tuple.
pub struct Tuple<T>(pub T);

macro_rules! tuple {
    ($($T:ident $i:tt)*) => {
        impl<S: Side, $($T: Fields<S>),*> Fields<S> for ($($T,)*) {
            const LEN: usize = 0 $(+ $T::LEN)*;
            const MARKED: bool = false $(|| $T::MARKED)*;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn mark<'a>(&'a self, mut at: At, words: &mut [u64], unknown: &mut KeptAdditions<'a>) {
                $(self.$i.mark(at, words, unknown); at.index += $T::LEN;)*
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<E: Encoder, M: Strategy, const ALL: bool>(&self, mut at: At, w: &mut Writing<'_, E, M>) -> bool {
                $(
                    if ALL || usize::from(w.cursor.next) < at.index + $T::LEN {
                        let written = self.$i.write::<E, M, ALL>(at, w);
                        if !ALL || !written {
                            return written;
                        }
                    }
                    at.index += $T::LEN;
                )*
                true
            }

            fn inspect(&self, mut at: At, wanted: usize, then: Inspector<'_>) -> bool {
                $(
                    if wanted < at.index + $T::LEN {
                        return self.$i.inspect(at, wanted, then);
                    }
                    at.index += $T::LEN;
                )*
                false
            }
        }

        impl<'de, $($T: FieldsMut<'de>),*> FieldsMut<'de> for ($($T,)*) {
            const LEN: usize = 0 $(+ $T::LEN)*;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
                &mut self,
                mut at: At,
                r: &mut Reading<'_, 'de, D, M>,
                selected: &mut [u16],
            ) -> bool {
                let all = ALL || (const { D::ANY_ORDER } && r.cursor.next == super::reading::EVERY);
                $(
                    if all || usize::from(r.cursor.next) < at.index + $T::LEN {
                        let filled = self.$i.fill::<D, M, ALL>(at, r, selected);
                        if !all || !filled {
                            return filled;
                        }
                    }
                    at.index += $T::LEN;
                )*
                true
            }
        }

        impl<'de, $($T: NewFields<'de>),*> NewFields<'de> for Tuple<($($T,)*)> {
            type Pending = ($($T::Pending,)*);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn blank() -> Self {
                Tuple(($($T::blank(),)*))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn pending() -> Self::Pending {
                ($($T::pending(),)*)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn finish(pending: Self::Pending) -> Option<Self> {
                Some(Tuple(($($T::finish(pending.$i)?,)*)))
            }
        }
    };
}

macro_rules! tuples {
    ([$($done:tt)*]) => { tuple!($($done)*); };
    ([$($done:tt)*] $T:ident $i:tt $($rest:tt)*) => {
        tuple!($($done)*);
        tuples!([$($done)* $T $i] $($rest)*);
    };
}

#[allow(unused_variables, unused_mut, unused_assignments, clippy::unused_unit)]
const _: () = {
    tuples!([] T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10 T11 11 T12 12 T13 13 T14 14 T15 15);
};
