//! All that is left of an encoding.

use core::hash::{Hash, Hasher};

use crate::codec::{Decoder, Encoder, RawContents, Remainder, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Tag};
use crate::types::{Lends, Owned};

/// As the last field of a struct: all that is left of the enclosing encoding, unread.
///
/// In the BER family that is the rest of the struct's contents. In PER and OER it is the rest of
/// the message, open type or [`Containing`](crate::Containing), so nothing may follow there.
/// `S` is the storage. What was received can be written in the same rules as an
/// [`Any`](crate::Any); what [`Self::new`] gives, in any.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Der, Oid, Rest};
///
/// /// A GSS-API token, in which what follows the mechanism need not be BER.
/// #[derive(Asn1Encode, Asn1Decode)]
/// #[asn1(implicit = application(0))]
/// struct Token<'a> {
///     mechanism: Oid<&'a [u8]>,
///     inner: Rest<&'a [u8]>,
/// }
///
/// let der = b"\x60\x07\x06\x02\x2a\x03\x01\x00\xff";
/// let token = Token::decode::<Der>(der)?;
/// assert_eq!(token.inner.as_bytes(), b"\x01\x00\xff");
/// assert_eq!(token.encode::<Der>()?, der);
/// # Ok::<(), asn1_core::Error>(())
/// ```
///
/// Without a tag it must be last, in a struct that is neither `set` nor `extensible`:
///
/// ```compile_fail,E0080
/// #[derive(asn1_core::Asn1Encode)]
/// struct Early {
///     rest: asn1_core::Rest,
///     flag: bool,
/// }
/// ```
///
/// Under an `implicit` tag it is the contents of that element, primitive or constructed, and can
/// stand anywhere. The other rules have no elements, and send it as an OCTET STRING.
#[derive(Clone, Copy, Debug)]
pub struct Rest<S = Owned> {
    pub(crate) kept: Remainder,
    pub(crate) bytes: Option<S>,
}

impl<S> Rest<S> {
    /// Nothing.
    #[must_use]
    pub const fn empty() -> Self {
        Self { kept: Remainder::OCTETS, bytes: None }
    }

    /// Octets to be written as they are. Under an implicit tag, a primitive element.
    pub const fn new(bytes: S) -> Self {
        Self { kept: Remainder::OCTETS, bytes: Some(bytes) }
    }

    /// Under an implicit tag in the BER family, a constructed element that holds `elements`.
    pub const fn constructed(elements: S) -> Self {
        Self { kept: Remainder { constructed: true, ..Remainder::OCTETS }, bytes: Some(elements) }
    }

    /// Whether, under an implicit tag, it is the contents of a constructed element.
    pub const fn is_constructed(&self) -> bool {
        self.kept.constructed
    }

    /// The storage, of which an empty value may have none.
    pub fn into_storage(self) -> Option<S> {
        self.bytes
    }

    /// Whether binary rules send it as an OCTET STRING.
    const fn is_string(rules: RuleId, c: &Constraints<'_>) -> bool {
        matches!(c.kind, Kind::Octets) && rules.frames_open_types()
    }

    #[inline]
    pub(crate) fn write<E: Encoder>(
        &self,
        e: &mut E,
        tag: Tag,
        c: &Constraints<'_>,
        octets_of: impl FnOnce(&S) -> &[u8],
    ) -> Step {
        let bytes = self.bytes.as_ref().map_or(&[][..], octets_of);
        // Nothing is the same in all rules.
        let none = Remainder { constructed: self.kept.constructed, ..Remainder::OCTETS };
        let kept = if bytes.is_empty() { none } else { self.kept };
        if !Self::is_string(E::RULES, c) {
            return e.remainder(tag, kept, bytes);
        }
        if kept != Remainder::OCTETS {
            return Err(e.wrong_rules());
        }
        e.octets(tag, c, bytes);
        e.end_string()
    }

    #[inline]
    pub(crate) fn read<'de, D: Decoder<'de>>(
        &mut self,
        d: &mut D,
        tag: Tag,
        c: &Constraints<'_>,
        store: impl FnOnce(RawContents<'de, '_>) -> Step<S>,
        store_into: impl FnOnce(&mut S, RawContents<'de, '_>) -> Step,
    ) -> Step {
        let keep = |found: RawContents<'de, '_>, kept| {
            self.bytes = match self.bytes.take() {
                _ if found.is_empty() => None,
                Some(mut old) => Some(store_into(&mut old, found).map(|()| old)?),
                None => Some(store(found)?),
            };
            self.kept = kept;
            Ok(())
        };
        if Self::is_string(D::RULES, c) {
            let keep = |found: RawContents<'de, '_>, ()| keep(found, Remainder::OCTETS);
            d.octets(tag, c, keep)
        } else if (D::RULES.counts_bits() || D::RULES.family() == RuleId::Oer)
            && !d.context().knows_end()
        {
            let text = "only the length of the message tells where a `Rest` ends: \
                use `decode`, or a stream with a prefix";
            Err(d.fail(ErrorKind::WrongRules, text))
        } else {
            d.remainder(tag, keep)
        }
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> Rest<S> {
    /// The octets. In PER, the bits from the first on: a last few are left out if they are all
    /// zero, as padding is, and otherwise filled up with zeros.
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.as_ref().map_or(&[], S::__lend)
    }
}

impl<S: AsRef<[u8]>> Rest<S> {
    pub(crate) fn octets(&self) -> &[u8] {
        self.bytes.as_ref().map_or(&[], AsRef::as_ref)
    }

    /// Whether nothing was left, or in PER only padding.
    pub fn is_empty(&self) -> bool {
        self.octets().is_empty()
    }

    /// The length in bits. In PER it counts the padding, which cannot be told from the rest.
    pub fn bit_len(&self) -> usize {
        if self.is_empty() { 0 } else { self.kept.bit_len(self.octets()) }
    }
}

impl<S> Default for Rest<S> {
    fn default() -> Self {
        Self::empty()
    }
}

/// Values are equal when their bytes and their form are.
impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<Rest<T>> for Rest<S> {
    fn eq(&self, other: &Rest<T>) -> bool {
        self.is_constructed() == other.is_constructed() && self.octets() == other.octets()
    }
}

impl<S: AsRef<[u8]>> Eq for Rest<S> {}

impl<S: AsRef<[u8]>> Hash for Rest<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.octets().hash(state);
    }
}
