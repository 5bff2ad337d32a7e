//! The attributes of requests, keys and messages.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, Asn1Decode, Asn1Encode, Der, Error, Oid};

use crate::oids;

/// The type of an attribute's value. Implement it for an attribute of your own.
pub trait AttributeValue {
    /// The identifier of the attribute.
    const ID: Oid<&'static [u8]>;
}

/// Implements [`AttributeValue`].
macro_rules! attribute_values {
    ($($type:ty = $id:ident;)*) => {$(
        impl $crate::AttributeValue for $type {
            const ID: asn1_core::Oid<&'static [u8]> = $crate::oids::$id;
        }
    )*};
}
pub(crate) use attribute_values;

/// An attribute, with its values left encoded (RFC 5652, 5.3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Attribute<'a> {
    /// Which attribute it is.
    pub id: Oid<&'a [u8]>,
    /// Nearly always one.
    #[asn1(set_of, allow(unsorted_sets))]
    pub values: Vec<Any<Cow<'a, [u8]>>>,
}

impl Attribute<'_> {
    /// An attribute with one value.
    ///
    /// # Errors
    ///
    /// If the value breaks a constraint of its type.
    pub fn new<T: AttributeValue + Asn1Encode>(value: &T) -> Result<Self, Error> {
        Ok(Self { id: T::ID, values: [Any::from_value::<Der>(value)?.into()].into() })
    }
}

/// A set of attributes. It is written sorted, and read in any order.
///
/// Each [`AttributeValue`] of this crate may come once, and must have one value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
#[asn1(set_of, allow(unsorted_sets), validate = Self::check)]
pub struct Attributes<'a>(pub Vec<Attribute<'a>>);

impl Attributes<'_> {
    /// Decodes the first value of the attribute `T`, if it is there.
    ///
    /// # Errors
    ///
    /// If that value is not the DER of a `T`.
    pub fn get<'s, T: AttributeValue + Asn1Decode<'s>>(&'s self) -> Result<Option<T>, Error> {
        self.values(T::ID).next().map(|value| value.decode_as::<Der, T>()).transpose()
    }

    /// The values of all attributes with this `id`.
    pub fn values<'s>(&'s self, id: Oid<&'s [u8]>) -> impl Iterator<Item = Any<&'s [u8]>> {
        let all: &'s [Attribute<'s>] = &self.0;
        all.iter().filter(move |it| it.id == id).flat_map(|it| &it.values).map(Any::borrowed)
    }

    /// With two digests, say, a signer and a verifier might each take another (RFC 5652, 11).
    fn check(&self) -> Result<(), &'static str> {
        for id in [
            oids::CONTENT_TYPE,
            oids::MESSAGE_DIGEST,
            oids::SIGNING_TIME,
            oids::CHALLENGE_PASSWORD,
            oids::EXTENSION_REQUEST,
            oids::SIGNING_CERTIFICATE,
            oids::SIGNING_CERTIFICATE_V2,
        ] {
            let mut counts = self.0.iter().filter(|it| it.id == id).map(|it| it.values.len());
            match (counts.next(), counts.next()) {
                (None | Some(1), None) => {}
                (_, Some(_)) => return Err("an attribute that may come once is repeated"),
                _ => return Err("an attribute that must have one value has none, or several"),
            }
        }
        Ok(())
    }
}
