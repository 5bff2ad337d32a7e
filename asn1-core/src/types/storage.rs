//! What holds the bytes of a value, and for how long it lends them.
//!
//! This is the pattern of the crate `borrow-or-share`, whose trait cannot be given to `Bytes` or to
//! a `heapless::Vec` from here.

/// The `S` of [`Oid<S>`](crate::Oid), [`Any<S>`](crate::Any) and the like: a reference, an array,
/// or a collection of `u8`. Name it in code that is generic over the storage.
///
/// Accessors borrow from a value that owns its bytes. From a `&'a [u8]` they give data that lives
/// for `'a`, and so can outlive the value.
///
/// ```
/// use asn1_core::{Asn1Decode, Der, Error, Oid, Storage};
///
/// fn contents(der: &[u8]) -> Result<&[u8], Error> {
///     Ok(Oid::<&[u8]>::decode::<Der>(der)?.as_bytes())
/// }
///
/// fn size<S: Storage>(id: &Oid<S>) -> usize {
///     id.as_bytes().len()
/// }
///
/// assert_eq!(contents(b"\x06\x02\x2a\x03")?, b"\x2a\x03");
/// assert_eq!(size(&<Oid>::decode::<Der>(b"\x06\x02\x2a\x03")?), 2);
/// # Ok::<(), Error>(())
/// ```
pub trait Storage: AsRef<[u8]> {
    /// A `&[u8]`, with the lifetime `'s` or a longer one.
    #[doc(hidden)]
    type __Bytes<'s>: Slice
    where
        Self: 's;

    #[doc(hidden)]
    fn __bytes(&self) -> Self::__Bytes<'_>;
}

/// A [`Storage`] that, borrowed for `'s`, gives bytes that live for `'a`.
///
/// Every storage is one, so this only tells the lifetimes in the signatures of accessors.
///
/// ```
/// use asn1_core::{Integer, Lends};
///
/// fn first<'s, 'a, S: Lends<'s, 'a>>(number: &'s Integer<S>) -> &'a u8 {
///     &number.as_bytes()[0]
/// }
///
/// let octet: &'static u8 = first(&Integer::from_static(&[1, 0]));
/// assert_eq!(*octet, 1);
/// ```
pub trait Lends<'s, 'a>: Storage {
    #[doc(hidden)]
    fn __lend(&'s self) -> &'a [u8];
}

impl<'s, 'a, S: Storage + 's> Lends<'s, 'a> for S
where
    S::__Bytes<'s>: 'a,
{
    #[inline(always)]
    fn __lend(&'s self) -> &'a [u8] {
        <S::__Bytes<'s> as Slice>::shortened(S::__bytes(self))
    }
}

/// Only `&[u8]`, of any lifetime.
pub trait Slice {
    fn shortened<'a>(self) -> &'a [u8]
    where
        Self: 'a;
}

impl Slice for &[u8] {
    #[inline(always)]
    fn shortened<'a>(self) -> &'a [u8]
    where
        Self: 'a,
    {
        self
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> Storage for &'a T {
    type __Bytes<'s>
        = &'a [u8]
    where
        Self: 's;

    #[inline(always)]
    fn __bytes(&self) -> &'a [u8] {
        T::as_ref(*self)
    }
}

macro_rules! owning {
    ($($(#[$gate:meta])* [$($generics:tt)*] $type:ty;)*) => {$(
        $(#[$gate])*
        impl<$($generics)*> Storage for $type {
            type __Bytes<'s> = &'s [u8] where Self: 's;

            #[inline(always)]
            fn __bytes(&self) -> &[u8] {
                self.as_ref()
            }
        }
    )*};
}

owning! {
    [] super::Owned;
    [] super::OidBytes;
    [const N: usize] [u8; N];
    [T: AsRef<[u8]> + ?Sized] &mut T;
    #[cfg(feature = "alloc")] [] alloc::string::String;
    #[cfg(feature = "alloc")] [] alloc::borrow::Cow<'_, [u8]>;
    #[cfg(feature = "alloc")] [] alloc::boxed::Box<[u8]>;
    #[cfg(feature = "alloc")] [] alloc::rc::Rc<[u8]>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))] [] alloc::sync::Arc<[u8]>;
    #[cfg(feature = "bytes")] [] bytes::Bytes;
    #[cfg(feature = "bytes")] [] bytes::BytesMut;
    #[cfg(feature = "heapless")] [L: heapless::LenType, const N: usize] heapless::Vec<u8, N, L>;
}
