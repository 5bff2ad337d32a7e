//! Tuples, which are SEQUENCEs.

use crate::spec::{Component, Form, Head, Layout, Shape, Table, arrange};
use crate::walk::fields::Tuple;
use crate::walk::{Builder, Decode, Described, Side, Visitor, VisitorMut, layout};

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
                    arrange(head, $names, [$(Component::field($name::__MEMBER)),*])
                },
                $identifiers,
            )];
            const __PARTS: &'static [Layout] = &[$(layout::of::<S, $name>()),*];

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fields<Pass: Visitor>(&self, v: Pass) -> Pass::Output {
                v.members::<S, Self, 0, 1>(0, ($(&self.$index,)*))
            }
        }

        impl<'de, $($name: Decode<'de>),*> Decode<'de> for $type {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __fields_mut<Pass: VisitorMut<'de>>(&mut self, v: Pass) -> Pass::Output {
                v.members::<Self, 0, 1>(0, ($(&mut self.$index,)*))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __build<B: Builder<'de, Self>>(b: B) -> B::Output {
                b.members::<0, 1, _>(0, |Tuple(all): Tuple<($($name,)*)>| $($make)?($(all.$index,)*))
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
