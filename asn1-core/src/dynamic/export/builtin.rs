//! The definitions of the types that are not derived.

use alloc::borrow::{Cow, ToOwned};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use core::{marker::PhantomData, num::NonZero};

use super::{Asn1Schema, Exporter, MemberList, Placed};
use crate::dynamic::builder::Node;
use crate::impls::Pair;
use crate::kept::{Any, Containing, Lazy, Rest, WithRaw};
use crate::spec::{Constraints, Kind, Tag};
use crate::types::{
    BitString, GeneralizedTime, Integer, Oid, OidBytes, RelativeOid, Unsigned, UtcTime,
};
use crate::walk::each::{EachOf, Optional, ShowsEach};
use crate::walk::via::{Outgoing, ToWire};
use crate::walk::{Described, Encode, Encoding};

macro_rules! leaves {
    ($($type:ty),*) => { $(impl Asn1Schema for $type {})* };
}

macro_rules! integers {
    ($($type:ty),*) => { leaves!($($type, NonZero<$type>),*); };
}

leaves!((), bool, f32, f64, crate::Real, str, String, OidBytes, UtcTime, GeneralizedTime);
leaves!(crate::Date, crate::TimeOfDay, crate::DateTime, crate::Duration, crate::Time);
leaves!(IpAddr, Ipv4Addr, Ipv6Addr);
integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
impl<S: Encode> Asn1Schema for Integer<S> {}
impl<S: Encode> Asn1Schema for Unsigned<S> {}
impl<S: Encode> Asn1Schema for BitString<S> {}
impl<S: Encode> Asn1Schema for Oid<S> {}
impl<S: Encode> Asn1Schema for RelativeOid<S> {}
impl<S: Encode> Asn1Schema for Any<S> {}
impl<T: ?Sized> Asn1Schema for PhantomData<T> {}
#[cfg(feature = "heapless")]
impl<L: heapless::LenType, const N: usize> Asn1Schema for heapless::String<N, L> {}

/// Types that are defined as another is.
macro_rules! like {
    ($([$($generics:tt)*] $type:ty => $other:ty;)*) => {$(
        impl<$($generics)*> Asn1Schema for $type {
            fn __describe(x: &mut Exporter<'_>, tag: Tag, c: &'static Constraints<'static>) -> Placed {
                <$other>::__describe(x, tag, c)
            }

            fn __members(m: &mut MemberList<'_, '_>) {
                <$other>::__members(m);
            }
        }
    )*};
}

like! {
    [T: Asn1Schema] Option<T> => T;
    [T: Asn1Schema + ?Sized] &T => T;
    [T: Asn1Schema + ?Sized] Box<T> => T;
    [T: Asn1Schema + ?Sized] Rc<T> => T;
    [T: Asn1Schema + ToOwned + ?Sized] Cow<'_, T> => T;
    [T: Asn1Schema, S: Encode] WithRaw<T, S> => T;
    [F: ToWire<W, How, Wire: Asn1Schema>, W, How, const SECRET: bool] Outgoing<F, W, How, SECRET> => F::Wire;
    ['a, L: ShowsEach<Of<U>: Asn1Schema> + ?Sized, U: Encode, G: Fn(&'a L::Element) -> U] EachOf<'a, L, G> => L::Of<U>;
    [L: Asn1Schema + ?Sized] Optional<L> => L;
    [T: Asn1Schema] Vec<T> => [T];
    [T: Asn1Schema, const N: usize] [T; N] => [T];
    [T: Asn1Schema] VecDeque<T> => [T];
    [T: Asn1Schema] BTreeSet<T> => [T];
    [K: Asn1Schema, V: Asn1Schema] BTreeMap<K, V> => [Pair<K, V>];
}
#[cfg(feature = "std")]
like! {
    [] std::time::SystemTime => GeneralizedTime;
    [T: Asn1Schema + Ord, H] std::collections::HashSet<T, H> => [T];
    [K: Asn1Schema + Ord, V: Asn1Schema, H] std::collections::HashMap<K, V, H> => [Pair<K, V>];
}
#[cfg(target_has_atomic = "ptr")]
like!([T: Asn1Schema + ?Sized] alloc::sync::Arc<T> => T;);
#[cfg(feature = "zeroize")]
like!([T: Asn1Schema + zeroize::Zeroize] crate::Secret<T> => T;);
#[cfg(feature = "bytes")]
like!([] bytes::Bytes => [u8];);
#[cfg(feature = "heapless")]
like!([T: Asn1Schema, L: heapless::LenType, const N: usize] heapless::Vec<T, N, L> => [T];);

impl<T: Asn1Schema> Asn1Schema for [T] {
    fn __describe(x: &mut Exporter<'_>, tag: Tag, c: &'static Constraints<'static>) -> Placed {
        match c.kind {
            Kind::SequenceOf | Kind::SetOf => x.container::<T>(tag, c),
            _ => x.leaf(Tag::OCTET_STRING, tag, c),
        }
    }
}

impl<T: Asn1Schema> Asn1Schema for Containing<T> {
    fn __describe(x: &mut Exporter<'_>, tag: Tag, c: &'static Constraints<'static>) -> Placed {
        x.container::<T>(tag, c)
    }
}

impl<T: Asn1Schema, S: Encode> Asn1Schema for Lazy<T, S> {
    fn __describe(x: &mut Exporter<'_>, tag: Tag, _: &'static Constraints<'static>) -> Placed {
        T::__describe(x, tag, <T as Described<Encoding>>::__SHAPE.field.constraints)
    }
}

impl<S: Encode> Asn1Schema for Rest<S> {
    fn __describe(x: &mut Exporter<'_>, tag: Tag, _: &'static Constraints<'static>) -> Placed {
        Placed::new(x.builder.add(Node::remainder()), Tag::NONE, tag)
    }
}

macro_rules! tuple {
    ($type:ty, $($index:tt $name:ident)*) => {
        impl<$($name: Asn1Schema),*> Asn1Schema for $type {
            fn __describe(x: &mut Exporter<'_>, tag: Tag, _: &'static Constraints<'static>) -> Placed {
                x.members(tag, <Self as Described<Encoding>>::__TABLE, Self::__members)
            }

            fn __members(m: &mut MemberList<'_, '_>) {
                $(m.member::<$name>($index);)*
            }
        }
    };
}

macro_rules! tuples {
    ([$($done:tt $name:ident)*]) => {};
    ([$($done:tt $name:ident)*] $index:tt $next:ident $($rest:tt)*) => {
        tuple!(($($name,)* $next,), $($done $name)* $index $next);
        tuples!([$($done $name)* $index $next] $($rest)*);
    };
}

tuples!([] 0 T0 1 T1 2 T2 3 T3 4 T4 5 T5 6 T6 7 T7 8 T8 9 T9 10 T10 11 T11);
tuple!(Pair<K, V>, 0 K 1 V);
