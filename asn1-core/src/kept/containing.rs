//! A string that holds an encoding.

use core::ops::{Deref, DerefMut};

/// `OCTET STRING (CONTAINING T)`, or with the attribute `bits` a BIT STRING.
///
/// The contents are in the same rules as the message around them.
///
/// ```
/// use asn1_core::{Asn1Encode, Containing, Der};
///
/// assert_eq!(Containing(true).encode::<Der>()?, b"\x04\x03\x01\x01\xff");
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Containing<T>(pub T);

impl<T> From<T> for Containing<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Containing<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Containing<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// As `T`.
#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Containing<T> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.0.serialize(serializer)
    }
}

/// As `T`.
#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Containing<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self)
    }
}
