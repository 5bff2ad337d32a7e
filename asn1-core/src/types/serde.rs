//! `serde` for the value types: their text in human-readable formats, their octets in others.
//!
//! The octets of a bit string follow its count of unused bits, as a pair. Those of a time are its text.

#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use core::{fmt, marker::PhantomData};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::owned::is_secret;
use super::unsigned::NEGATIVE;
use super::{
    BitString, GeneralizedTime, Integer, Oid, OidBytes, RelativeOid, Unsigned, UtcTime, ValueError,
};

const NOT_LENT: ValueError =
    ValueError::new("the format does not lend the octets; use an owned storage");
#[cfg(not(feature = "alloc"))]
const NO_ALLOC: ValueError = ValueError::new("reading this type from text needs the alloc feature");

/// A storage that can be deserialized: `&[u8]`, `Cow<[u8]>`, `Vec<u8>`, `Box<[u8]>`, `Bytes`,
/// `heapless::Vec` or `OidBytes`.
pub trait SerdeStorage<'de>: AsRef<[u8]> + Sized {
    /// Whether to ask for a buffer, without which some formats limit the length.
    const WANTS_BUFFER: bool = false;

    fn copied(bytes: &[u8]) -> Result<Self, ValueError>;

    fn lent(bytes: &'de [u8]) -> Result<Self, ValueError> {
        Self::copied(bytes)
    }
}

impl<'de: 'a, 'a> SerdeStorage<'de> for &'a [u8] {
    fn copied(_: &[u8]) -> Result<Self, ValueError> {
        Err(NOT_LENT)
    }

    fn lent(bytes: &'de [u8]) -> Result<Self, ValueError> {
        Ok(bytes)
    }
}

#[cfg(feature = "alloc")]
impl<'de: 'a, 'a> SerdeStorage<'de> for Cow<'a, [u8]> {
    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        Ok(Cow::Owned(bytes.into()))
    }

    fn lent(bytes: &'de [u8]) -> Result<Self, ValueError> {
        Ok(Cow::Borrowed(bytes))
    }
}

macro_rules! on_the_heap {
    ($($storage:ty),*) => {$(
        #[cfg(feature = "alloc")]
        impl SerdeStorage<'_> for $storage {
            const WANTS_BUFFER: bool = true;

            fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
                Ok(bytes.into())
            }
        }
    )*};
}
on_the_heap!(Vec<u8>, Box<[u8]>);

#[cfg(feature = "bytes")]
impl SerdeStorage<'_> for bytes::Bytes {
    const WANTS_BUFFER: bool = true;

    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        Ok(Self::copy_from_slice(bytes))
    }
}

#[cfg(feature = "heapless")]
impl<const N: usize> SerdeStorage<'_> for heapless::Vec<u8, N> {
    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        Self::from_slice(bytes).map_err(|_| ValueError::new("the storage is too small"))
    }
}

impl SerdeStorage<'_> for OidBytes {
    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        bytes.try_into()
    }
}

#[cfg(feature = "zeroize")]
impl<'de, S: SerdeStorage<'de> + zeroize::Zeroize> SerdeStorage<'de> for super::Secret<S> {
    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        S::copied(bytes).map(Self::new)
    }
}

/// Refuses to serialize a value whose storage `S` is a `Secret`.
pub(crate) fn public<S, E: serde::ser::Error>() -> Result<(), E> {
    if is_secret::<S>() {
        return Err(E::custom("a value that is stored in a `Secret` is not serialized"));
    }
    Ok(())
}

/// Octets that travel as one string of bytes and not as a list of numbers.
pub(crate) struct Octets<S>(pub(crate) S);

impl Serialize for Octets<&[u8]> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.serialize_bytes(self.0)
    }
}

impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for Octets<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if S::WANTS_BUFFER {
            deserializer.deserialize_byte_buf(OctetsVisitor(PhantomData))
        } else {
            deserializer.deserialize_bytes(OctetsVisitor(PhantomData))
        }
    }
}

struct OctetsVisitor<S>(PhantomData<S>);

impl<'de, S: SerdeStorage<'de>> Visitor<'de> for OctetsVisitor<S> {
    type Value = Octets<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Octets<S>, E> {
        S::copied(bytes).map(Octets).map_err(E::custom)
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<Octets<S>, E> {
        S::lent(bytes).map(Octets).map_err(E::custom)
    }
}

/// Says what text it expects, and parses it.
pub(crate) struct Text<T>(pub(crate) &'static str, pub(crate) fn(&str) -> Result<T, ValueError>);

impl<T> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(E::custom)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<T, E> {
        self.visit_str(core::str::from_utf8(bytes).map_err(E::custom)?)
    }
}

/// Reads `text` as an integer, and stores the octets that `part` gives of it.
#[cfg(feature = "alloc")]
fn store_integer<'de, S: SerdeStorage<'de>>(
    text: &str,
    part: fn(&Integer) -> Result<&[u8], ValueError>,
) -> Result<S, ValueError> {
    let number = Integer::parse(text, is_secret::<S>())?;
    let stored = part(&number).and_then(S::copied);
    crate::wipe::free(number.bytes, is_secret::<S>());
    stored
}

#[cfg(not(feature = "alloc"))]
fn store_integer<S>(
    _: &str,
    _: fn(&Integer) -> Result<&[u8], ValueError>,
) -> Result<S, ValueError> {
    Err(NO_ALLOC)
}

macro_rules! stored {
    ($name:ident, $expected:literal, $parse:expr, $check:ident) => {
        /// Text in human-readable formats, [`as_bytes`](Self::as_bytes) in others.
        impl<S: AsRef<[u8]>> Serialize for $name<S> {
            fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                public::<S, _>()?;
                if serializer.is_human_readable() {
                    serializer.collect_str(self)
                } else {
                    serializer.serialize_bytes(self.bytes.as_ref())
                }
            }
        }

        /// Into an owned storage, a `Cow<[u8]>`, or `&[u8]` where the format lends bytes.
        impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for $name<S> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = if deserializer.is_human_readable() {
                    Ok(Self { bytes: deserializer.deserialize_str(Text($expected, $parse))? })
                } else {
                    Self::$check(Octets::deserialize(deserializer)?.0)
                };
                value.map_err(D::Error::custom)
            }
        }
    };
}
stored!(
    Integer,
    "an integer in a string",
    |text| store_integer(text, |it| Ok(it.as_bytes())),
    from_signed_bytes
);
stored!(
    Oid,
    "a dotted object identifier",
    |text| S::copied(text.parse::<Oid>()?.as_bytes()),
    from_bytes
);
stored!(
    RelativeOid,
    "a dotted relative identifier",
    |text| S::copied(text.parse::<RelativeOid>()?.as_bytes()),
    from_bytes
);

/// Text in human-readable formats, and in others the magnitude without leading zeros.
impl<S: AsRef<[u8]>> Serialize for Unsigned<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(self.significant())
        }
    }
}

/// Into the same storages as [`Integer`].
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for Unsigned<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Octets::deserialize(deserializer).map(|Octets(bytes)| Self { bytes });
        }
        deserializer.deserialize_str(Text("an integer in a string", |text| {
            store_integer(text, |it| it.unsigned_bytes().ok_or(NEGATIVE)).map(Self::from_bytes)
        }))
    }
}

/// A magnitude with zeros on its left.
struct Padded<const N: usize>([u8; N]);

impl<const N: usize> AsRef<[u8]> for Padded<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> SerdeStorage<'_> for Padded<N> {
    fn copied(bytes: &[u8]) -> Result<Self, ValueError> {
        Unsigned::from_bytes(bytes).to_array().map(Self)
    }
}

/// Refuses a number that the array cannot hold.
impl<'de, const N: usize> Deserialize<'de> for Unsigned<[u8; N]> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Unsigned::<Padded<N>>::deserialize(deserializer)
            .map(|number| Self { bytes: number.bytes.0 })
    }
}

/// Binary digits in human-readable formats; in others the count of unused bits, and the octets.
impl<S: AsRef<[u8]>> Serialize for BitString<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        (self.unused, Octets(self.bytes.as_ref())).serialize(serializer)
    }
}

/// Into the same storages as [`Integer`].
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for BitString<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            #[cfg(not(feature = "alloc"))]
            return Err(D::Error::custom(NO_ALLOC));
            #[cfg(feature = "alloc")]
            return deserializer.deserialize_str(Text("binary digits in a string", |text| {
                let BitString { bytes, unused } = text.parse::<BitString>()?;
                let stored = S::copied(&bytes).map(|bytes| Self { bytes, unused });
                crate::wipe::free(bytes, is_secret::<S>());
                stored
            }));
        }
        let (unused, Octets(bytes)) = <(u8, Octets<S>)>::deserialize(deserializer)?;
        let bit_len =
            bytes.as_ref().len().checked_mul(8).and_then(|bits| bits.checked_sub(unused.into()));
        let bit_len =
            bit_len.ok_or_else(|| D::Error::custom("the bit string has an impossible length"))?;
        Self::new(bytes, bit_len).map_err(D::Error::custom)
    }
}

macro_rules! time {
    ($name:ident, $expected:literal) => {
        /// The ASN.1 text, as bytes in formats that are not human-readable.
        impl Serialize for $name {
            fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                if serializer.is_human_readable() {
                    return serializer.collect_str(self);
                }
                let mut out = [0; 32];
                let len = self.write(false, &mut out).map_err(serde::ser::Error::custom)?;
                serializer.serialize_bytes(&out[..len])
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let visitor = Text($expected, str::parse);
                if deserializer.is_human_readable() {
                    deserializer.deserialize_str(visitor)
                } else {
                    deserializer.deserialize_bytes(visitor)
                }
            }
        }
    };
}
time!(UtcTime, "the text of a UTCTime");
time!(GeneralizedTime, "the text of a GeneralizedTime");
