//! Tuples, which are SEQUENCEs.

use crate::codec::{Decoder, Step};
use crate::spec::{Entry, Form, Head, Layout, Shape, Table, arrange};
use crate::walk::sequence;
use crate::walk::visit::Visit;
use crate::walk::{Decode, Decoding, Described, Encode, Encoding, Side, layout};

/// An entry of a map: `SEQUENCE { key K, value V }`.
#[cfg(feature = "alloc")]
pub(crate) struct Pair<K, V>(pub K, pub V);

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
            const __PARTS: &'static [Layout] = &[$(layout::of::<$name>()),*];

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __visit<'v, Pass: Visit<'v>>(&'v self, v: &mut Pass) -> bool {
                $(v.member(<Self as Described<Encoding>>::__TABLE, $index, &self.$index))&&*
            }
        }

        impl<'de, $($name: Decode<'de>),*> Decode<'de> for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_members<D: Decoder<'de>>(d: &mut D, r: &mut sequence::Reading<'de, D>) -> Step<Self> {
                let table = <Self as Described<Decoding>>::__TABLE;
                let value = $($make)?($(sequence::read_member(d, r, table, $index)?,)*);
                sequence::end(d, r, table)?;
                Ok(value)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read_members_into<D: Decoder<'de>>(&mut self, d: &mut D, r: &mut sequence::Reading<'de, D>) -> Step {
                let table = <Self as Described<Decoding>>::__TABLE;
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
