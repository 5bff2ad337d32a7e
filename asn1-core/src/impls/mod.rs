//! The walks of the types that are not derived: Rust's own, and those of this crate.

/// Makes a type total: with the given placeholder, or with one built around that of a storage.
macro_rules! placeholder {
    ($value:expr) => {
        const __TOTAL: bool = true;

        #[inline(always)]
        fn __assemble<D: Decoder<'de>>(_: &mut D, _: Tag) -> Self {
            $value
        }
    };
    ($bytes:ident: $storage:ty => $value:expr) => {
        const __TOTAL: bool = <$storage>::__TOTAL;

        #[inline(always)]
        fn __assemble<D: Decoder<'de>>(d: &mut D, tag: Tag) -> Self {
            let $bytes = <$storage>::__assemble(d, tag);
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
    };
}

mod bit_string;
#[cfg(feature = "bytes")]
mod bytes;
mod collection;
mod containing;
#[cfg(feature = "heapless")]
mod heapless;
mod integer;
mod kept;
mod oid;
mod option;
mod pointer;
mod scalar;
#[cfg(feature = "alloc")]
mod sorted;
mod text;
mod tuple;
#[cfg(feature = "alloc")]
mod vec;

#[cfg(feature = "dynamic")]
pub(crate) use {oid::read_identifier, tuple::Pair};
