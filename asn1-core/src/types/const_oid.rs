//! Conversions between [`Oid`] and the identifiers of `const-oid`, which hold the same octets.

use const_oid::{ObjectIdentifier, ObjectIdentifierRef};

use super::{Oid, ValueError};

/// Borrows the octets.
///
/// ```
/// use asn1_core::{Oid, oid};
/// use const_oid::ObjectIdentifier;
///
/// const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
/// assert_eq!(Oid::<&[u8]>::try_from(&RSA)?, oid!("1.2.840.113549.1.1.1"));
/// assert_eq!(<ObjectIdentifier>::try_from(oid!("1.2.840.113549.1.1.1"))?, RSA);
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
impl<'a, const N: usize> TryFrom<&'a ObjectIdentifier<N>> for Oid<&'a [u8]> {
    type Error = ValueError;

    fn try_from(id: &'a ObjectIdentifier<N>) -> Result<Self, ValueError> {
        id.as_oid_ref().try_into()
    }
}

impl<'a> TryFrom<&'a ObjectIdentifierRef> for Oid<&'a [u8]> {
    type Error = ValueError;

    fn try_from(id: &'a ObjectIdentifierRef) -> Result<Self, ValueError> {
        Self::from_bytes(id.as_bytes())
    }
}

/// Without `alloc`, refuses more than 30 octets.
impl<const N: usize> TryFrom<&ObjectIdentifier<N>> for Oid {
    type Error = ValueError;

    fn try_from(id: &ObjectIdentifier<N>) -> Result<Self, ValueError> {
        Self::from_bytes(id.as_bytes().try_into()?)
    }
}

/// Without `alloc`, refuses more than 30 octets.
impl<const N: usize> TryFrom<ObjectIdentifier<N>> for Oid {
    type Error = ValueError;

    fn try_from(id: ObjectIdentifier<N>) -> Result<Self, ValueError> {
        Self::try_from(&id)
    }
}

/// Refuses more than `N` octets, and an arc beyond 32 bits.
impl<S: AsRef<[u8]>, const N: usize> TryFrom<&Oid<S>> for ObjectIdentifier<N> {
    type Error = ValueError;

    fn try_from(id: &Oid<S>) -> Result<Self, ValueError> {
        Self::from_bytes_sized(id.bytes.as_ref())
            .map_err(|_| ValueError::new("the identifier is too large for const-oid"))
    }
}

/// Refuses more than `N` octets, and an arc beyond 32 bits.
impl<S: AsRef<[u8]>, const N: usize> TryFrom<Oid<S>> for ObjectIdentifier<N> {
    type Error = ValueError;

    fn try_from(id: Oid<S>) -> Result<Self, ValueError> {
        Self::try_from(&id)
    }
}
