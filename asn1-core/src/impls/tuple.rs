//! Tuples, which are SEQUENCEs.

use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Entry, Form, Head, Shape, Table, Tag, arrange};
use crate::walk::sequence::{self, Kept, Writing};
use crate::walk::{Decode, Decoding, Described, Encode, Encoding, Side};

/// An entry of a map: `SEQUENCE { key K, value V }`.
#[cfg(feature = "alloc")]
pub(super) struct Pair<K, V>(pub K, pub V);

macro_rules! tuple {
    ($type:ty, [$($make:ident)?], $names:expr, $identifiers:expr, $($index:tt $name:ident)*) => {
        impl<S: Side, $($name: Described<S>),*> Described<S> for $type {
            const __SHAPE: Shape = Shape::SEQUENCE;
            const __TABLES: &'static [Table] = &[Table::new(
                &const {
                    let head = Head::new(Form::Sequence, false, false, false);
                    arrange(head, $names, [$(Entry::field($name::__SHAPE)),*])
                },
                $identifiers,
            )];
        }

        impl<$($name: Encode),*> Encode for $type {
            #[inline]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, _: &Constraints<'_>) -> Step {
                sequence::write_struct(e, tag, self)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __presence(&self, words: &mut [u64]) -> Kept<'_> {
                let table = const { &<Self as Described<Encoding>>::__TABLES[0] };
                $(sequence::mark(words, table, $index, self.$index.__is_present());)*
                None
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __write_members<E: Encoder>(&self, e: &mut E, w: &mut Writing<'_, E>) -> Step {
                let table = const { &<Self as Described<Encoding>>::__TABLES[0] };
                $(sequence::write_member(e, w, table, $index, &self.$index)?;)*
                Ok(())
            }
        }

        impl<'de, $($name: Decode<'de>),*> Decode<'de> for $type {
            #[inline]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, _: &Constraints<'_>) -> Step<Self> {
                sequence::read_struct(d, tag)
            }

            #[inline]
            fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, _: &Constraints<'_>) -> Step {
                sequence::read_struct_into(d, tag, self)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_members<D: Decoder<'de>>(d: &mut D, r: &mut sequence::Reading<'de, D>) -> Step<Self> {
                let table = const { &<Self as Described<Decoding>>::__TABLES[0] };
                let value = $($make)?($(sequence::read_member(d, r, table, $index)?,)*);
                sequence::end(d, r, table)?;
                Ok(value)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_members_into<D: Decoder<'de>>(&mut self, d: &mut D, r: &mut sequence::Reading<'de, D>) -> Step {
                let table = const { &<Self as Described<Decoding>>::__TABLES[0] };
                $(sequence::read_member_into(d, r, table, $index, &mut self.$index)?;)*
                sequence::end(d, r, table)
            }
        }
    };
}

macro_rules! tuples {
    ([$($done:tt $name:ident)*]) => {};
    ([$($done:tt $name:ident)*] $index:tt $next:ident $($rest:tt)*) => {
        tuple!(
            ($($name,)* $next,),
            [],
            concat!($($done, " ",)* $index, " "),
            concat!($("field", $done, " ",)* "field", $index, " "),
            $($done $name)* $index $next
        );
        tuples!([$($done $name)* $index $next] $($rest)*);
    };
}

tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11);

#[cfg(feature = "alloc")]
tuple!(Pair<K, V>, [Pair], "key value ", "key value ", 0 K 1 V);
