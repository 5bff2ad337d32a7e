//! The default storage, and the ways from one storage to another.

/// The default storage.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub type Owned = alloc::vec::Vec<u8>;

/// Stands in for the default storage where there is no allocator. It has no values.
#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Owned {}

/// What is printed in place of a secret.
pub(super) const HIDDEN: &str = "Secret(..)";

/// Whether the storage `S` is a `Secret`, or points to one. The impls that print ask only for
/// `AsRef<[u8]>`, which leaves the name of the type to tell by.
#[inline]
#[cfg_attr(not(feature = "zeroize"), expect(clippy::extra_unused_type_parameters))]
pub(super) fn is_secret<S>() -> bool {
    #[cfg(feature = "zeroize")]
    return {
        use core::any::type_name;
        let secret = type_name::<super::Secret<()>>();
        type_name::<S>().contains(secret.split('<').next().unwrap_or(secret))
    };
    #[cfg(not(feature = "zeroize"))]
    false
}

/// Gives a type with a `bytes` field the methods that all stored types share.
macro_rules! storage_methods {
    ($name:ident { $($field:ident)? }, $bytes_doc:literal) => {
        impl<'s, 'a, S: $crate::types::Lends<'s, 'a>> $name<S> {
            #[doc = $bytes_doc]
            #[inline]
            pub fn as_bytes(&'s self) -> &'a [u8] {
                self.bytes.__lend()
            }
        }

        impl<S: AsRef<[u8]>> $name<S> {
            /// Gives up the storage, which holds [`as_bytes`](Self::as_bytes).
            pub fn into_storage(self) -> S {
                self.bytes
            }

            /// The same value, borrowed from this one.
            #[inline]
            pub fn borrowed(&self) -> $name<&[u8]> {
                $name { bytes: self.bytes.as_ref(), $($field: self.$field)? }
            }

            /// The same value in any storage that can be made from a slice.
            ///
            /// # Errors
            ///
            /// If the storage refuses the bytes, as an array of another length does.
            pub fn to_storage<'a, T>(&'a self) -> Result<$name<T>, ValueError>
            where
                T: AsRef<[u8]> + TryFrom<&'a [u8]>,
            {
                let bytes = T::try_from(self.bytes.as_ref())
                    .map_err(|_| ValueError::new("the value does not fit the storage"))?;
                Ok($name { bytes, $($field: self.$field)? })
            }

            /// A copy in the default, owned storage.
            #[cfg(feature = "alloc")]
            pub fn to_owned_storage(&self) -> $name {
                let bytes = $crate::types::owned::CopyOf::copy_of(self.bytes.as_ref());
                $name { bytes, $($field: self.$field)? }
            }
        }

        impl<S: AsRef<[u8]>> core::hash::Hash for $name<S> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.bytes.as_ref().hash(state);
                $(self.$field.hash(state);)?
            }
        }

        impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialOrd<$name<T>> for $name<S> where Self: PartialEq<$name<T>> {
            fn partial_cmp(&self, other: &$name<T>) -> Option<core::cmp::Ordering> {
                Some(self.borrowed().order(other.borrowed()))
            }
        }

        impl<S: AsRef<[u8]>> Ord for $name<S> where Self: Eq {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.borrowed().order(other.borrowed())
            }
        }

        impl<S: AsRef<[u8]>> core::fmt::Debug for $name<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}
pub(super) use storage_methods;

/// Makes values equal when their bytes are, in any two storages.
macro_rules! equal_by_bytes {
    ($name:ident { $($field:ident)? }) => {
        impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<$name<T>> for $name<S> {
            #[inline]
            fn eq(&self, other: &$name<T>) -> bool {
                self.bytes.as_ref() == other.bytes.as_ref() $(&& self.$field == other.$field)?
            }
        }

        impl<S: AsRef<[u8]>> Eq for $name<S> {}
    };
}
pub(super) use equal_by_bytes;

/// A default storage, which can take a copy of any slice.
#[cfg(feature = "alloc")]
pub(super) trait CopyOf {
    fn copy_of(bytes: &[u8]) -> Self;
}

#[cfg(feature = "alloc")]
impl CopyOf for Owned {
    fn copy_of(bytes: &[u8]) -> Self {
        bytes.to_vec()
    }
}

#[cfg(not(feature = "alloc"))]
impl AsRef<[u8]> for Owned {
    fn as_ref(&self) -> &[u8] {
        match *self {}
    }
}
