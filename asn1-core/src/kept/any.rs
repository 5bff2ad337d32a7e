//! An open type, kept encoded.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use crate::codec::{RuleId, Shortfall};
use crate::types::{Lends, Owned};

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
    pub(crate) marks: Marks,
    pub(crate) bytes: S,
}

/// What sets some bytes apart from a plain value. With a second octet, an `Any` is slower to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    const NO_KEY: u8 = 0x80;

    #[inline(always)]
    pub const fn new(is_refused: bool, unused: u8) -> Self {
        Self(unused << 1 | is_refused as u8)
    }

    /// Whether they were kept in place of a value that did not decode, and so may stand under any key.
    #[inline(always)]
    pub const fn is_refused(self) -> bool {
        self.0 & 1 == 1
    }

    /// Whether [`Any::forget_key`] has been called.
    #[inline(always)]
    pub const fn lacks_key(self) -> bool {
        self.0 >= Self::NO_KEY
    }

    /// For the contents of a string, what they lack of whole octets: see [`Shortfall`].
    #[inline(always)]
    pub const fn unused(self) -> u8 {
        (self.0 & !Self::NO_KEY) >> 1
    }
}

impl Any<&'static [u8]> {
    /// For imported constants. The importer has written `der`, so it is not checked.
    #[doc(hidden)]
    pub const fn __from_der(der: &'static [u8]) -> Self {
        Self { rules: RuleId::Der, marks: Marks::NONE, bytes: der }
    }
}

impl<S> Any<S> {
    /// Makes every encoder refuse this value under a key that selects a known type, even with
    /// [`Allow::BAD_OPEN_TYPES`](crate::Allow::BAD_OPEN_TYPES).
    ///
    /// Imported types call it where `From` puts an unknown variant into an element, whose key can
    /// then only be a placeholder.
    #[inline]
    pub const fn forget_key(&mut self) {
        self.marks.0 |= Marks::NO_KEY;
    }

    /// Whether the bytes can be an encoding, as the contents of a string need not be.
    pub(crate) fn is_encoding(&self) -> bool {
        self.rules != RuleId::Unencoded
            && Shortfall::is_encoding(self.rules, self.marks.unused() % 8)
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> Any<S> {
    /// The complete encoding of the value. Inside a [`Containing`](crate::Containing), the contents
    /// of the string, which need not be an encoding.
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.__lend()
    }
}

impl<S: AsRef<[u8]>> Any<S> {
    /// The storage, which holds the complete encoding.
    pub fn into_storage(self) -> S {
        self.bytes
    }

    /// The length in bits. Only the contents of a BIT STRING can be other than whole octets, and
    /// [`Self::as_bytes`] fills those up with zeros.
    pub fn bit_len(&self) -> usize {
        Shortfall::bit_len(self.bytes.as_ref().len(), self.marks.unused())
    }

    /// The same value, borrowing this one's bytes.
    pub fn borrowed(&self) -> Any<&[u8]> {
        Any { rules: self.rules, marks: self.marks, bytes: self.bytes.as_ref() }
    }

    /// A copy in the default storage.
    #[cfg(feature = "alloc")]
    pub fn to_owned_storage(&self) -> Any {
        Any { rules: self.rules, marks: self.marks, bytes: self.bytes.as_ref().to_vec() }
    }
}

/// Puts a new value in a field that can also borrow.
#[cfg(feature = "alloc")]
impl From<Any> for Any<alloc::borrow::Cow<'_, [u8]>> {
    fn from(Any { rules, marks, bytes }: Any) -> Self {
        Self { rules, marks, bytes: bytes.into() }
    }
}

/// Values are equal when their bits are, in the same family of rules.
impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<Any<T>> for Any<S> {
    fn eq(&self, other: &Any<T>) -> bool {
        self.rules.source() == other.rules.source()
            && self.bytes.as_ref() == other.bytes.as_ref()
            && self.bit_len() == other.bit_len()
    }
}

impl<S: AsRef<[u8]>> Eq for Any<S> {}

impl<S: AsRef<[u8]>> Hash for Any<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.as_ref().hash(state);
    }
}

impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialOrd<Any<T>> for Any<S> {
    fn partial_cmp(&self, other: &Any<T>) -> Option<Ordering> {
        Some(self.borrowed().cmp(&other.borrowed()))
    }
}

/// Within a family of rules, the order of the bytes: that of a SET OF in DER.
impl<S: AsRef<[u8]>> Ord for Any<S> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rules.source(), self.bytes.as_ref(), self.bit_len()).cmp(&(
            other.rules.source(),
            other.bytes.as_ref(),
            other.bit_len(),
        ))
    }
}
