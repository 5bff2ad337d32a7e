//! The calls of an enum marked `open`.

use super::Rules;
use super::decode::decode_as;
use crate::allow::Allow;
use crate::codec::Context;
use crate::error::Error;
use crate::options::Options;
use crate::walk::open::{Keyed, Matches};
use crate::walk::{Decode, Decoding, Encoding};

/// An open type that can give its key, of type `K`. `Asn1Encode` derives it for an `open` enum.
pub trait OpenKey<K>: Keyed<Encoding, K> {
    /// The key that selects this variant, or the first if it has several. `None` for the `unknown`
    /// variant.
    fn key(&self) -> Option<K>;
}

/// An open type that can be decoded for a key of type `K`. `Asn1Decode` derives it for an `open`
/// enum.
///
/// ```
/// use asn1_core::{Asn1Decode, Der, OpenDecode};
///
/// #[derive(Debug, PartialEq, Asn1Decode)]
/// #[asn1(open = u8)]
/// enum Setting {
///     #[asn1(key = 1)]
///     Enabled(bool),
///     #[asn1(key = 2)]
///     Level(u8),
/// }
///
/// assert_eq!(Setting::decode_for::<Der>(&2, b"\x02\x01\x09")?, Setting::Level(9));
/// # Ok::<(), asn1_core::Error>(())
/// ```
pub trait OpenDecode<'de, K>: Decode<'de> + Keyed<Decoding, K> {
    /// Decodes bytes that were kept, such as those of an [`Any`](crate::Any) or an OCTET STRING,
    /// as the variant that `key` selects. For bytes that [`Allow::BAD_OPEN_TYPES`] has kept, this
    /// gives what is wrong with them, whether or not the call admits that fault too.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Decode::decode`](crate::Asn1Decode::decode), and
    /// [`UnknownKey`](crate::ErrorKind::UnknownKey).
    fn decode_for<R: Rules>(
        key: &(impl Matches<K> + ?Sized),
        bytes: &'de [u8],
    ) -> Result<Self, Error> {
        Options::new().decode_for::<R, Self, K>(key, bytes)
    }
}

impl<'de, K, T: Decode<'de> + Keyed<Decoding, K>> OpenDecode<'de, K> for T {}

impl Options {
    /// Like [`OpenDecode::decode_for`], with the same errors. `K` can be left to inference.
    pub fn decode_for<'de, R: Rules, T: OpenDecode<'de, K>, K>(
        &self,
        key: &(impl Matches<K> + ?Sized),
        bytes: &'de [u8],
    ) -> Result<T, Error> {
        let cx = Context::new(self, R::ID, bytes);
        cx.selected.set(T::__select(key));
        let value = decode_as::<R, T, T>(&cx, const { T::__SHAPE.field.bare() }, |value, _| value);
        value.map_err(|mut error| {
            error.fault = error.fault.difference(Allow::BAD_OPEN_TYPES);
            error
        })
    }
}
