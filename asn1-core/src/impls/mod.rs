//! The walks of the types that are not derived: Rust's own, and those of this crate.

/// Gives a type its blank. One that is `filled` has `__fill`, and one that is `read` has `__read`.
macro_rules! blank {
    ($how:ident: $value:expr) => {
        const __IN_PLACE: bool = matches!(stringify!($how).as_bytes(), b"filled");

        #[inline(always)]
        fn __blank() -> Self {
            $value
        }
    };
}

/// Passes the key of an open type through a container of `T`.
macro_rules! keyed_through {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*, Side: crate::walk::Side, Key> crate::walk::open::Keyed<Side, Key> for $type
        where
            T: crate::walk::open::Keyed<Side, Key>,
        {
            #[inline(always)]
            fn __select(key: &(impl crate::walk::open::Matches<Key> + ?Sized)) -> u16 {
                T::__select(key)
            }
        }

        impl<$($generics)*, Side: crate::walk::Side, Key, const AT: usize, const OF: usize>
            crate::walk::keys::KeyedAt<Side, Key, AT, OF> for $type
        where
            T: crate::walk::keys::KeyedAt<Side, Key, AT, OF>,
        {
            #[inline(always)]
            fn __narrow(before: u16, key: &(impl crate::walk::open::Matches<Key> + ?Sized)) -> u16 {
                T::__narrow(before, key)
            }
        }
    };
}

mod address;
mod array;
mod bit_string;
#[cfg(feature = "bytes")]
mod bytes;
mod collection;
mod containing;
#[cfg(feature = "alloc")]
mod deque;
mod each;
#[cfg(feature = "heapless")]
mod heapless;
mod integer;
mod iso;
pub(crate) mod kept;
pub(crate) mod lazy;
mod oid;
mod option;
mod pointer;
#[cfg(feature = "alloc")]
mod real;
mod reference;
mod scalar;
#[cfg(feature = "zeroize")]
mod secret;
#[cfg(feature = "alloc")]
mod sorted;
#[cfg(feature = "std")]
mod system_time;
mod text;
pub(crate) mod text_bytes;
mod tuple;
mod unsigned;
pub(crate) mod unwiped;
#[cfg(feature = "alloc")]
pub(crate) mod vec;

#[cfg(feature = "dynamic")]
pub(crate) use tuple::Pair;
