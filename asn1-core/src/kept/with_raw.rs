//! A value together with its encoding as received.

use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::allow::Allow;
use crate::codec::Raw;
use crate::types::{Lends, Owned};

/// An immutable `T` with its encoding as received, which is what it writes again.
///
/// This is for the signed part of a message, whose exact bytes matter. `S` is the storage. The
/// bytes can be written in the same rules as those of an [`Any`](crate::Any); BER in `Der` only if
/// it is the DER of the value.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Ber, WithRaw};
///
/// // TRUE as 01 is valid BER, though not what an encoder of ours would write.
/// let flag = WithRaw::<bool>::decode::<Ber>(b"\x01\x01\x01")?;
/// assert!(*flag);
/// assert_eq!(flag.as_bytes(), b"\x01\x01\x01");
/// assert_eq!(flag.encode::<Ber>()?, b"\x01\x01\x01");
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct WithRaw<T, S = Owned> {
    pub(crate) value: T,
    pub(crate) bytes: S,
    pub(crate) raw: Raw,
    /// If `T` holds an open type, the variant that its key selected.
    pub(crate) selected: u16,
    /// Whether the bytes are the contents of a string that are no whole encoding.
    pub(crate) is_plain: bool,
    /// The faults that were allowed in the bytes, which decoding them again must allow too.
    pub(crate) faults: Allow,
}

impl<'s, 'a, T, S: Lends<'s, 'a>> WithRaw<T, S> {
    /// The encoding as received: under its field's implicit tag, but without an explicit one.
    ///
    /// In PER the last octet is filled up with zeros. In `Aper` the first one also keeps the
    /// value's place in it, since padding depends on that.
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.__lend()
    }
}

impl<T, S: AsRef<[u8]>> WithRaw<T, S> {
    /// The value, which can be changed and wrapped again, and the storage with its encoding.
    pub fn into_parts(self) -> (T, S) {
        (self.value, self.bytes)
    }
}

/// Puts a new value in a field that can also borrow.
#[cfg(feature = "alloc")]
impl<T> From<WithRaw<T>> for WithRaw<T, alloc::borrow::Cow<'_, [u8]>> {
    fn from(WithRaw { value, bytes, raw, selected, is_plain, faults }: WithRaw<T>) -> Self {
        Self { value, bytes: bytes.into(), raw, selected, is_plain, faults }
    }
}

impl<T, S> Deref for WithRaw<T, S> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Shows the value, which says more than its bytes.
impl<T: core::fmt::Debug, S> core::fmt::Debug for WithRaw<T, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("WithRaw").field(&self.value).finish()
    }
}

/// Compares the values: an implicit tag, for one, changes the bytes but not what they stand for.
impl<T: PartialEq<U>, U, S, R> PartialEq<WithRaw<U, R>> for WithRaw<T, S> {
    fn eq(&self, other: &WithRaw<U, R>) -> bool {
        self.value == other.value
    }
}

impl<T: Eq, S> Eq for WithRaw<T, S> {}

impl<T: Hash, S> Hash for WithRaw<T, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}
