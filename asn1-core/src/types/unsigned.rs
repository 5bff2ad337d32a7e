//! An INTEGER of any size that is not negative.

use core::hash::{Hash, Hasher};
use core::{cmp::Ordering, fmt};

#[cfg(feature = "alloc")]
use super::Integer;
use super::owned::{HIDDEN, is_secret};
use super::{Lends, Owned, ValueError, hex};

/// `INTEGER (0..MAX)`, held as a big-endian magnitude, as cryptography libraries take it.
///
/// `S` is the storage. An array is filled up with zeros on the left, and a number that it cannot
/// hold is an error; so is a negative one. Leading zeros do not count when values are compared or
/// encoded. It prints as an [`Integer`](crate::Integer) does.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Der, Unsigned};
///
/// // Signature ::= SEQUENCE { r INTEGER (0..MAX), s INTEGER (0..MAX) }
/// let der = b"\x30\x08\x02\x03\x00\x80\x01\x02\x01\x07";
/// let (r, s) = <(Unsigned<[u8; 4]>, Unsigned<&[u8]>)>::decode::<Der>(der)?;
/// assert_eq!((r.into_storage(), s.as_bytes()), ([0, 0, 0x80, 1], &[7][..]));
///
/// let made = (Unsigned::from_bytes([0x80, 1]), Unsigned::from_bytes([0, 7]));
/// assert_eq!(made.encode::<Der>()?, der);
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Unsigned<S = Owned> {
    pub(crate) bytes: S,
}

pub(crate) const TOO_LARGE: ValueError = ValueError::new("the integer does not fit its Rust type");
#[cfg(any(feature = "alloc", feature = "serde"))]
pub(super) const NEGATIVE: ValueError = ValueError::new("the integer is negative");

/// `magnitude` without its leading zeros; zero is one octet.
#[inline]
pub(crate) fn significant(magnitude: &[u8]) -> &[u8] {
    magnitude.iter().position(|octet| *octet != 0).map_or(&[0], |first| &magnitude[first..])
}

impl<S: AsRef<[u8]>> Unsigned<S> {
    /// Takes a big-endian magnitude, with any number of leading zeros. An empty one is zero.
    pub const fn from_bytes(bytes: S) -> Self {
        Self { bytes }
    }

    /// Gives up the storage, which holds [`as_bytes`](Self::as_bytes).
    pub fn into_storage(self) -> S {
        self.bytes
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> Unsigned<S> {
    /// The big-endian magnitude. A decoded one has leading zeros only in an array, and zero is one
    /// octet.
    #[inline]
    pub fn as_bytes(&'s self) -> &'a [u8] {
        self.bytes.__lend()
    }
}

impl<S: AsRef<[u8]>> Unsigned<S> {
    /// The same value, borrowed from this one.
    #[inline]
    pub fn borrowed(&self) -> Unsigned<&[u8]> {
        Unsigned { bytes: self.bytes.as_ref() }
    }

    /// A copy in the default, owned storage.
    #[cfg(feature = "alloc")]
    pub fn to_owned_storage(&self) -> Unsigned {
        Unsigned { bytes: self.bytes.as_ref().to_vec() }
    }

    /// The magnitude in exactly `N` octets, with zeros on the left.
    ///
    /// ```
    /// let number = asn1_core::Unsigned::from_bytes([0, 1, 2]);
    /// assert_eq!((number.to_array(), number.to_array()), (Ok([0, 0, 1, 2]), Ok([1, 2])));
    /// assert!(number.to_array::<1>().is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If it needs more.
    pub fn to_array<const N: usize>(&self) -> Result<[u8; N], ValueError> {
        let (mut array, octets) = ([0; N], self.significant());
        array[N.checked_sub(octets.len()).ok_or(TOO_LARGE)?..].copy_from_slice(octets);
        Ok(array)
    }

    #[inline]
    pub(crate) fn significant(&self) -> &[u8] {
        significant(self.bytes.as_ref())
    }

    fn rank(&self) -> (usize, &[u8]) {
        let octets = self.significant();
        (octets.len(), octets)
    }
}

impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialEq<Unsigned<T>> for Unsigned<S> {
    #[inline]
    fn eq(&self, other: &Unsigned<T>) -> bool {
        self.significant() == other.significant()
    }
}

impl<S: AsRef<[u8]>> Eq for Unsigned<S> {}

impl<S: AsRef<[u8]>> Hash for Unsigned<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.significant().hash(state);
    }
}

impl<S: AsRef<[u8]>, T: AsRef<[u8]>> PartialOrd<Unsigned<T>> for Unsigned<S> {
    fn partial_cmp(&self, other: &Unsigned<T>) -> Option<Ordering> {
        Some(self.rank().cmp(&other.rank()))
    }
}

impl<S: AsRef<[u8]>> Ord for Unsigned<S> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl<S: AsRef<[u8]>> fmt::Display for Unsigned<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_secret::<S>() {
            return f.write_str(HIDDEN);
        } else if let Ok(small) = u128::try_from(self) {
            return small.fmt(f);
        }
        #[cfg(feature = "alloc")]
        return Integer::from(self).fmt(f);
        #[cfg(not(feature = "alloc"))]
        write!(f, "{self:#x}")
    }
}

impl<S: AsRef<[u8]>> fmt::Debug for Unsigned<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Unsigned({self})")
    }
}

hex::formats!(Unsigned, |number| (false, number.significant().iter().copied()));

#[cfg(feature = "alloc")]
impl<S: AsRef<[u8]>> From<&Unsigned<S>> for Integer {
    fn from(value: &Unsigned<S>) -> Self {
        Self::from_unsigned_bytes(value.significant())
    }
}

#[cfg(feature = "alloc")]
impl<S: AsRef<[u8]>> TryFrom<&Integer<S>> for Unsigned {
    type Error = ValueError;

    fn try_from(value: &Integer<S>) -> Result<Self, ValueError> {
        let magnitude = value.borrowed().unsigned_bytes();
        Ok(Self { bytes: magnitude.ok_or(NEGATIVE)?.into() })
    }
}

#[cfg(feature = "alloc")]
impl core::str::FromStr for Unsigned {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::try_from(&text.parse::<Integer>()?)
    }
}

macro_rules! primitives {
    ($($primitive:ident)*) => {$(
        #[cfg(feature = "alloc")]
        impl From<$primitive> for Unsigned {
            fn from(value: $primitive) -> Self {
                Self { bytes: significant(&value.to_be_bytes()).into() }
            }
        }

        impl<S: AsRef<[u8]>> TryFrom<&Unsigned<S>> for $primitive {
            type Error = ValueError;

            fn try_from(value: &Unsigned<S>) -> Result<Self, ValueError> {
                value.to_array().map(Self::from_be_bytes)
            }
        }

        impl<S: AsRef<[u8]>> PartialEq<$primitive> for Unsigned<S> {
            fn eq(&self, other: &$primitive) -> bool {
                $primitive::try_from(self) == Ok(*other)
            }
        }
    )*};
}
primitives!(u8 u16 u32 u64 u128 usize);
