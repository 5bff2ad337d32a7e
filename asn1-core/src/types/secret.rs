//! A value that is wiped and never printed.

use core::fmt;

use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{BitString, Integer, Storage, Unsigned};

/// A `T` that is wiped when it is dropped, and never printed. On the wire it is a `T`, and takes
/// the same attributes.
///
/// It can be a field, or the storage of an [`Integer`], a [`BitString`], an [`Any`](crate::Any)
/// and the like. No call leaves a copy of it in freed memory or in the spare part of a buffer.
/// The input of a decoder and the output of an encoder are yours to wipe, and so is the stack.
///
/// `==` is that of `T`, and does not run in constant time.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Der, Secret};
///
/// // Key ::= SEQUENCE { id INTEGER (0..255), bytes OCTET STRING (SIZE (2..32)) }
/// #[derive(Debug, Asn1Encode, Asn1Decode)]
/// struct Key {
///     id: u8,
///     #[asn1(size = 2..=32)]
///     bytes: Secret<Vec<u8>>,
/// }
///
/// let key = Key::decode::<Der>(b"\x30\x07\x02\x01\x07\x04\x02\xca\xfe")?;
/// assert_eq!(key.bytes.expose(), &[0xca, 0xfe]);
/// assert_eq!(format!("{key:?}"), "Key { id: 7, bytes: Secret(..) }");
///
/// let der = Secret::new(key.encode::<Der>()?);
/// assert_eq!(der.expose(), b"\x30\x07\x02\x01\x07\x04\x02\xca\xfe");
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secret<T: Zeroize>(T);

impl<T: Zeroize> Secret<T> {
    /// Takes `value` into care.
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The value.
    pub const fn expose(&self) -> &T {
        &self.0
    }

    /// The value, to change it. A collection that you make grow leaves its old contents behind.
    pub const fn expose_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Zeroize> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

#[cfg(feature = "alloc")]
impl From<&[u8]> for Secret<alloc::vec::Vec<u8>> {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl<const N: usize> TryFrom<&[u8]> for Secret<[u8; N]> {
    type Error = core::array::TryFromSliceError;

    fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
        bytes.try_into().map(Self)
    }
}

/// Makes it a storage.
impl<T: Zeroize + AsRef<[u8]>> AsRef<[u8]> for Secret<T> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<T: Zeroize + AsRef<[u8]>> Storage for Secret<T> {
    type __Bytes<'s>
        = &'s [u8]
    where
        Self: 's;

    fn __bytes(&self) -> &[u8] {
        self.as_ref()
    }
}

impl<T: Zeroize + AsMut<[u8]>> AsMut<[u8]> for Secret<T> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.0.as_mut()
    }
}

impl<T: Zeroize> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(super::owned::HIDDEN)
    }
}

impl<T: Zeroize> Zeroize for Secret<T> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl<T: Zeroize> Drop for Secret<T> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl<T: Zeroize> ZeroizeOnDrop for Secret<T> {}

/// As `T`. There is no `Serialize`, so that no log gets a secret unasked: name a function that
/// calls [`Secret::expose`] in `#[serde(serialize_with)]`.
#[cfg(feature = "serde")]
impl<'de, T: Zeroize + serde::Deserialize<'de>> serde::Deserialize<'de> for Secret<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self)
    }
}

/// Leaves a value that may refuse to be encoded.
impl<S: Zeroize> Zeroize for Integer<S> {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

impl<S: Zeroize> Zeroize for Unsigned<S> {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

impl<S: Zeroize + AsRef<[u8]>> Zeroize for BitString<S> {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
        if self.is_empty() {
            self.unused = 0;
        }
    }
}
