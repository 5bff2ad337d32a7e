//! A value that is left encoded until it is asked for.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::ber::header;
use crate::codec::{Raw, RuleId, Suspended};
use crate::spec::Tag;
use crate::types::{Lends, Owned};

/// A `T` that is left encoded until [`get`](Self::get) decodes it. `S` is the storage.
///
/// It has the tag of `T`. Where the rules give a length, nothing but that is read: anywhere in the
/// BER family, and in PER and OER as an open type, a variant of one, or with a
/// [`Containing`](crate::Containing). Elsewhere a `T` is decoded and dropped, to find its end.
///
/// It is written as it came, in the rules that it came in or their basic form: DER in `Ber`, but
/// not BER in `Der`. A field can give it tags, but no constraints: put those on `T`.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Der, Lazy};
///
/// #[derive(Asn1Encode, Asn1Decode)]
/// struct Parcel<'a> {
///     address: u8,
///     contents: Lazy<(bool, &'a str), &'a [u8]>,
/// }
///
/// let der = b"\x30\x0c\x02\x01\x07\x30\x07\x01\x01\xff\x0c\x02hi";
/// let parcel = Parcel::decode::<Der>(der)?;
/// assert_eq!(parcel.contents.get()?, (true, "hi"));
/// assert_eq!(parcel.encode::<Der>()?, der);
///
/// let damaged = Parcel::decode::<Der>(b"\x30\x0c\x02\x01\x07\x30\x07\x01\x01\xff\x04\x02hi")?;
/// assert_eq!(damaged.contents.get().unwrap_err().offset(), 10);
/// # Ok::<(), asn1_core::Error>(())
/// ```
pub struct Lazy<T, S = Owned> {
    pub(crate) bytes: S,
    pub(crate) origin: Origin,
    value: PhantomData<fn() -> T>,
}

/// Where the bytes of a [`Lazy`] come from, and how they are to be read.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub call: Suspended,
    pub raw: Raw,
    pub extent: LazyEnd,
    /// In aligned PER, the bits of the value before its first padding. Only that padding changes
    /// when the value moves to another place within an octet.
    pub head: u16,
}

/// How far the bytes of a [`Lazy`] reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LazyEnd {
    /// To the end of a BER element, whose tag may be an implicit one.
    Tagged,
    /// To the end of the value.
    Exact,
    /// To the end of the input, which may be past that of the value.
    Message,
    /// The same for the contents of an open type or a string.
    Enclosed,
    /// There are none: the value is an open type's `absent` variant.
    Absent,
    /// As `Tagged`, under a tag that is given by its octets.
    Octets,
    /// As `Enclosed`, for contents that are not whole octets, or in PER are empty.
    Short,
}

impl LazyEnd {
    /// That of a BER element with `tag`.
    #[inline(always)]
    pub const fn under(tag: Tag) -> Self {
        if tag.form().is_some() { Self::Octets } else { Self::Tagged }
    }
}

impl Origin {
    pub const UNKNOWN_HEAD: u16 = u16::MAX;
    pub const UNPADDED: u16 = u16::MAX - 1;

    #[inline(always)]
    pub fn new(call: Suspended, rules: RuleId, extent: LazyEnd) -> Self {
        Self { call, raw: Raw::whole(rules), extent, head: Self::UNKNOWN_HEAD }
    }

    /// Whether the bytes are a whole message, as the contents of an open type are.
    #[inline(always)]
    pub fn is_bare(&self) -> bool {
        matches!(self.extent, LazyEnd::Message | LazyEnd::Enclosed | LazyEnd::Short)
    }

    /// Whether they are the contents of an open type or a string.
    #[inline(always)]
    pub fn is_enclosed(&self) -> bool {
        matches!(self.extent, LazyEnd::Enclosed | LazyEnd::Short)
    }

    /// What `bytes` are compared by. An implicit tag does not change a value.
    pub fn identity<'b>(&self, bytes: &'b [u8]) -> (RuleId, (u16, u8), &'b [u8]) {
        let is_tagged = matches!(self.extent, LazyEnd::Tagged | LazyEnd::Octets);
        let untagged = header::after_identifier(bytes).filter(|_| is_tagged);
        let unused = if self.extent == LazyEnd::Short { self.raw.trail } else { 0 };
        (
            self.raw.rules.family(),
            (self.call.selected, unused),
            untagged.map_or(bytes, |(_, rest)| rest),
        )
    }
}

impl<T, S> Lazy<T, S> {
    #[inline(always)]
    pub(crate) const fn from_parts(bytes: S, origin: Origin) -> Self {
        Self { bytes, origin, value: PhantomData }
    }

    /// The storage, which holds [`as_bytes`](Self::as_bytes).
    pub fn into_storage(self) -> S {
        self.bytes
    }
}

impl<'s, 'a, T, S: Lends<'s, 'a>> Lazy<T, S> {
    /// The encoding as received, as [`WithRaw::as_bytes`](crate::WithRaw::as_bytes) has it. That
    /// of an open type comes without the length that PER and OER put before it.
    #[inline]
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.__lend()
    }
}

impl<T, S: AsRef<[u8]>> Lazy<T, S> {
    /// The same value, borrowing this one's bytes.
    #[inline]
    pub fn borrowed(&self) -> Lazy<T, &[u8]> {
        Lazy::from_parts(self.bytes.as_ref(), self.origin)
    }
}

/// Puts a new value in a field that can also borrow.
#[cfg(feature = "alloc")]
impl<T> From<Lazy<T>> for Lazy<T, alloc::borrow::Cow<'_, [u8]>> {
    fn from(lazy: Lazy<T>) -> Self {
        Self::from_parts(lazy.bytes.into(), lazy.origin)
    }
}

impl<T, S: Clone> Clone for Lazy<T, S> {
    fn clone(&self) -> Self {
        Self::from_parts(self.bytes.clone(), self.origin)
    }
}

impl<T, S: Copy> Copy for Lazy<T, S> {}

/// Shows only how many bytes there are, since nothing tells whether they hold a secret.
impl<T, S: AsRef<[u8]>> fmt::Debug for Lazy<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lazy({} bytes of {:?})", self.bytes.as_ref().len(), self.origin.raw.rules)
    }
}

/// Values are equal when their bytes are, but for an implicit tag, in the same family of rules.
impl<T, S: AsRef<[u8]>, B: AsRef<[u8]>> PartialEq<Lazy<T, B>> for Lazy<T, S> {
    fn eq(&self, other: &Lazy<T, B>) -> bool {
        self.origin.identity(self.bytes.as_ref()) == other.origin.identity(other.bytes.as_ref())
    }
}

impl<T, S: AsRef<[u8]>> Eq for Lazy<T, S> {}

impl<T, S: AsRef<[u8]>> Hash for Lazy<T, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.origin.identity(self.bytes.as_ref()).hash(state);
    }
}
