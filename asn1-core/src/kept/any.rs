//! An open type, kept encoded.

use core::hash::{Hash, Hasher};

use crate::codec::RuleId;
use crate::types::Owned;

/// A value of any type, kept in the encoding in which it was received: ASN.1's `ANY`.
///
/// `S` is the storage. Its bytes can only be written in rules in which they are valid: DER and
/// CER in `Ber`, COER in `Oer`, and BER in `Der` if it is DER as far as its universal tags tell.
///
/// ```
/// use asn1_core::{Any, Asn1Decode, Der};
///
/// let (id, value) = <(u8, Any<&[u8]>)>::decode::<Der>(b"\x30\x06\x02\x01\x07\x01\x01\xff")?;
/// assert_eq!((id, value.as_bytes()), (7, &b"\x01\x01\xff"[..]));
/// assert!(value.decode_as::<Der, bool>()?);
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Any<S = Owned> {
    pub(crate) rules: RuleId,
    /// Whether it was kept in place of a value that did not decode, and so may stand under any key.
    pub(crate) is_refused: bool,
    pub(crate) bytes: S,
}

impl<S: AsRef<[u8]>> Any<S> {
    /// The complete encoding of the value. Inside a [`Containing`](crate::Containing), the contents
    /// of the string, which need not be an encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The storage, which holds the complete encoding.
    pub fn into_storage(self) -> S {
        self.bytes
    }

    /// The same value, borrowing this one's bytes.
    pub fn borrowed(&self) -> Any<&[u8]> {
        Any { rules: self.rules, is_refused: self.is_refused, bytes: self.as_bytes() }
    }

    /// A copy in the default storage.
    #[cfg(feature = "alloc")]
    pub fn to_owned_storage(&self) -> Any {
        Any { rules: self.rules, is_refused: self.is_refused, bytes: self.as_bytes().to_vec() }
    }
}

/// Values are equal when their bytes are, in the same family of rules.
impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<Any<T>> for Any<S> {
    fn eq(&self, other: &Any<T>) -> bool {
        self.rules.source() == other.rules.source() && self.as_bytes() == other.as_bytes()
    }
}

impl<S: AsRef<[u8]>> Eq for Any<S> {}

impl<S: AsRef<[u8]>> Hash for Any<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}
