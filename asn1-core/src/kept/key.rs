//! The keys of an open type that does not name their type.

use crate::codec::{Call, Step};
use crate::error::ErrorKind;
use crate::spec::{Wide, key_kind, refuse};
use crate::types::{Integer, Oid};

/// A key of an enum marked plain `open`: an integer, a `bool`, text or an object identifier.
///
/// It compares with any Rust type of the same kind, so the key field can be a `u8` or an
/// [`Integer`], and an [`Oid`] in any storage. For other keys, write `open = KeyType`.
///
/// ```
/// use asn1_core::{Key, oid};
///
/// assert_eq!(Key::from(7), 7u8);
/// assert_eq!(Key::from(oid!("2.5.29.15")).as_oid(), Some(oid!("2.5.29.15")));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Key(Value);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Value {
    Boolean(bool),
    Integer(Wide),
    Text(&'static str),
    Oid(Oid<&'static [u8]>),
}

impl Key {
    /// The key, if it is a `bool`.
    #[must_use]
    pub const fn as_bool(self) -> Option<bool> {
        if let Value::Boolean(value) = self.0 { Some(value) } else { None }
    }

    /// The key, if it is an integer that fits.
    #[must_use]
    pub const fn as_integer(self) -> Option<i128> {
        match self.0 {
            Value::Integer(value) if value.is(Wide::signed(value.low() as i128)) => {
                Some(value.low() as i128)
            }
            _ => None,
        }
    }

    /// The key, if it is text.
    #[must_use]
    pub const fn as_str(self) -> Option<&'static str> {
        if let Value::Text(text) = self.0 { Some(text) } else { None }
    }

    /// The key, if it is an object identifier.
    #[must_use]
    pub const fn as_oid(self) -> Option<Oid<&'static [u8]>> {
        if let Value::Oid(oid) = self.0 { Some(oid) } else { None }
    }
}

/// A key as it is written, to be made a [`Key`] at compile time.
#[doc(hidden)]
pub struct KeyConstant<T>(pub T);

/// A type that plain keys can have.
#[doc(hidden)]
pub trait KeyKind {
    const KIND: u8;
}

/// The kind of a key that is not a constant.
#[doc(hidden)]
pub const fn kind_of_key<T: KeyKind>(_: &impl Fn() -> T) -> u8 {
    T::KIND
}

impl KeyKind for Key {
    const KIND: u8 = 0;
}

impl<T: KeyKind> KeyKind for Option<T> {
    const KIND: u8 = T::KIND;
}

impl KeyConstant<Key> {
    pub const fn key(self) -> Key {
        self.0
    }
}

impl Key {
    /// The kind of the key, and all of its value as a number and some octets.
    const fn parts(self) -> (u8, Wide, &'static [u8]) {
        match self.0 {
            Value::Boolean(value) => (key_kind::BOOLEAN, Wide::unsigned(value as u128), &[]),
            Value::Integer(value) => (key_kind::INTEGER, value, &[]),
            Value::Text(text) => (key_kind::TEXT, Wide::ZERO, text.as_bytes()),
            Value::Oid(oid) => (key_kind::OID, Wide::ZERO, oid.bytes),
        }
    }

    const fn is(self, other: Self) -> bool {
        let ((kind, number, octets), (other_kind, other_number, others)) =
            (self.parts(), other.parts());
        let mut same = 0;
        while same < octets.len() && same < others.len() && octets[same] == others[same] {
            same += 1;
        }
        kind == other_kind
            && number.is(other_number)
            && same == octets.len()
            && same == others.len()
    }
}

/// What a key selects if two variants have it.
const AMBIGUOUS: u16 = u16::MAX - 2;

const REPEATED: &str = "two variants of the open type have this key: remove one";

/// For keys that are computed, and so cannot be compared at compile time.
impl Call {
    /// The one variant that has `matched`.
    #[inline]
    pub fn sole_variant(matched: &[bool]) -> u16 {
        let mut variants = (0..).zip(matched).filter(|(_, matched)| **matched);
        let first = variants.next().map_or(u16::MAX, |(index, _)| index);
        variants.next().map_or(first, |_| AMBIGUOUS)
    }

    /// Fails if two variants have the key at hand.
    #[inline]
    pub fn check_sole_variant(&self, at: usize) -> Step {
        if self.selected.get() == AMBIGUOUS {
            Err(self.fail(ErrorKind::Duplicate, REPEATED, at))
        } else {
            Ok(())
        }
    }
}

/// Refuses two variants, given by their names, with one key. Gives the kinds of the keys.
#[doc(hidden)]
#[track_caller]
pub const fn distinct_keys<const N: usize>(keys: [(Key, &str); N]) -> u8 {
    // Const evaluation is slow, so pairs are compared by a digest first.
    let (mut digests, mut kinds, mut i) = ([0u64; N], 0, 0);
    while i < N {
        let (kind, number, mut octets) = keys[i].0.parts();
        (kinds, digests[i]) = (kinds | kind, number.low() as u64);
        while let [octet, later @ ..] = octets {
            (digests[i], octets) = (digests[i].rotate_left(7) ^ *octet as u64, later);
        }
        let mut earlier = 0;
        while earlier < i {
            if digests[earlier] == digests[i] && keys[earlier].0.is(keys[i].0) {
                let (first, second) = (keys[earlier].1, keys[i].1);
                refuse(&["`", first, "` and `", second, "` have the same key: remove one"]);
            }
            earlier += 1;
        }
        i += 1;
    }
    kinds
}

macro_rules! from {
    ($($type:ty, |$value:ident| $make:expr;)*) => {$(
        impl KeyConstant<$type> {
            pub const fn key(self) -> Key {
                let $value = self.0;
                Key($make)
            }
        }

        impl From<$type> for Key {
            #[inline]
            fn from($value: $type) -> Self {
                Self($make)
            }
        }
    )*};
}

macro_rules! compare {
    ($([$($generics:tt)*] $type:ty, $kind:ident, |$key:ident, $field:ident| $equal:expr;)*) => {$(
        impl<$($generics)*> KeyKind for $type {
            const KIND: u8 = key_kind::$kind;
        }

        impl<$($generics)*> PartialEq<$type> for Key {
            #[inline]
            fn eq(&self, $field: &$type) -> bool {
                let $key = *self;
                $equal
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        from!($type, |value| Value::Integer(Wide::new(value as i128, <$type>::MIN != 0 && (value as i128) < 0)););
        compare!([] $type, INTEGER, |key, field| key == Key::from(*field););
        compare!([] core::num::NonZero<$type>, INTEGER, |key, field| key == field.get(););
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

from! {
    bool, |value| Value::Boolean(value);
    &'static str, |text| Value::Text(text);
    Oid<&'static [u8]>, |oid| Value::Oid(oid);
}

compare! {
    [] bool, BOOLEAN, |key, field| key.as_bool() == Some(*field);
    [] str, TEXT, |key, field| key.as_str() == Some(field);
    [] &str, TEXT, |key, field| key == **field;
    [S: AsRef<[u8]>] Oid<S>, OID, |key, field| key.as_oid().is_some_and(|oid| oid == field.borrowed());
    [S: AsRef<[u8]>] Integer<S>, INTEGER, |key, field| key.0 == Value::Integer(Wide::from_octets(field.bytes.as_ref(), true));
}

#[cfg(feature = "alloc")]
compare! {
    [] alloc::string::String, TEXT, |key, field| key == **field;
    [] alloc::borrow::Cow<'_, str>, TEXT, |key, field| key == **field;
}

#[cfg(feature = "heapless")]
compare! {
    [L: heapless::LenType, const N: usize] heapless::String<N, L>, TEXT, |key, field| key == **field;
}

/// An absent key field selects no variant.
impl<T> PartialEq<Option<T>> for Key
where
    Self: PartialEq<T>,
{
    #[inline]
    fn eq(&self, field: &Option<T>) -> bool {
        field.as_ref().is_some_and(|field| *self == *field)
    }
}
