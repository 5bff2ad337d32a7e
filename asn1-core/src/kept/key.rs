//! The keys of an open type that does not name their type.

use crate::spec::Wide;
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

macro_rules! from {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Key {
            #[inline]
            fn from(value: $type) -> Self {
                Self($make(value))
            }
        }
    )*};
}

macro_rules! compare {
    ($([$($generics:tt)*] $type:ty, |$key:ident, $field:ident| $equal:expr;)*) => {$(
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
        from!($type => |value| Value::Integer(Wide::new(value as i128, <$type>::MIN != 0 && (value as i128) < 0)),);
        compare!([] $type, |key, field| key == Key::from(*field););
        compare!([] core::num::NonZero<$type>, |key, field| key == field.get(););
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

from! {
    bool => Value::Boolean,
    &'static str => Value::Text,
    Oid<&'static [u8]> => Value::Oid,
}

compare! {
    [] bool, |key, field| key.as_bool() == Some(*field);
    [] str, |key, field| key.as_str() == Some(field);
    [] &str, |key, field| key == **field;
    [S: AsRef<[u8]>] Oid<S>, |key, field| key.as_oid().is_some_and(|oid| oid == *field);
    [S: AsRef<[u8]>] Integer<S>, |key, field| key.0 == Value::Integer(Wide::from_octets(field.as_bytes(), true));
}

#[cfg(feature = "alloc")]
compare! {
    [] alloc::string::String, |key, field| key == **field;
    [] alloc::borrow::Cow<'_, str>, |key, field| key == **field;
}

#[cfg(feature = "heapless")]
compare! {
    [L: heapless::LenType, const N: usize] heapless::String<N, L>, |key, field| key == **field;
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
