//! An extension, and a list of them (RFC 5280, 4.2).

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;

use asn1_core::{Asn1Codec, Asn1Decode, Asn1Encode, Der, Error, Oid};

/// The type of an extension's value. Implement it for an extension of your own.
///
/// ```
/// use asn1_core::{Asn1Codec, Oid, oid};
/// use asn1_pkix::x509::{Extension, ExtensionValue, Extensions};
///
/// // The TLS features of RFC 7633.
/// #[derive(Asn1Codec)]
/// struct TlsFeatures(Vec<u16>);
///
/// impl ExtensionValue for TlsFeatures {
///     const ID: Oid<&'static [u8]> = oid!("1.3.6.1.5.5.7.1.24");
/// }
///
/// let extensions = Extensions(vec![Extension::new(&TlsFeatures(vec![5]))?]);
/// assert_eq!(*extensions.0[0].value, *b"\x30\x03\x02\x01\x05");
/// assert_eq!(extensions.get::<TlsFeatures>()?.unwrap().0, [5]);
/// # Ok::<(), asn1_pkix::Error>(())
/// ```
pub trait ExtensionValue {
    /// The identifier of the extension.
    const ID: Oid<&'static [u8]>;
}

/// An extension, with its value left encoded (RFC 5280, 4.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Extension<'a> {
    /// Which extension it is.
    pub id: Oid<&'a [u8]>,
    /// Whether a reader that does not know it must refuse the whole.
    #[asn1(default = false)]
    pub critical: bool,
    /// The DER of the value.
    pub value: Cow<'a, [u8]>,
}

impl Extension<'_> {
    /// An extension that is not critical.
    ///
    /// # Errors
    ///
    /// If the value breaks a constraint of its type.
    pub fn new<T: ExtensionValue + Asn1Encode>(value: &T) -> Result<Self, Error> {
        Ok(Self { id: T::ID, critical: false, value: value.encode::<Der>()?.into() })
    }

    /// A critical extension.
    ///
    /// # Errors
    ///
    /// If the value breaks a constraint of its type.
    pub fn new_critical<T: ExtensionValue + Asn1Encode>(value: &T) -> Result<Self, Error> {
        Ok(Self { critical: true, ..Self::new(value)? })
    }
}

/// A list of extensions. One that is empty or repeats an identifier is neither read nor written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1.., allow(sent_defaults), validate = Self::check)]
pub struct Extensions<'a>(pub Vec<Extension<'a>>);

impl<'a> Extensions<'a> {
    /// Decodes the extension `T`, if it is there.
    ///
    /// # Errors
    ///
    /// If its value is not the DER of a `T`. The error's offset counts from the start of that value.
    #[inline]
    pub fn get<'s, T: ExtensionValue + Asn1Decode<'s>>(&'s self) -> Result<Option<T>, Error> {
        self.find(T::ID).map(|extension| T::decode::<Der>(&extension.value)).transpose()
    }

    /// The extension with this `id`.
    #[inline]
    pub fn find(&self, id: Oid<&[u8]>) -> Option<&Extension<'a>> {
        self.0.iter().find(|extension| extension.id == id)
    }

    /// The critical extensions that are not among those `known` to the caller.
    pub fn unknown_critical(&self, known: &[Oid<&[u8]>]) -> Vec<&Extension<'a>> {
        let is_known = |extension: &Extension<'_>| known.contains(&extension.id);
        self.0.iter().filter(|extension| extension.critical && !is_known(extension)).collect()
    }

    /// RFC 5280, 4.2. The last octets of the identifiers nearly always differ, which spares a sort.
    #[inline]
    fn check(&self) -> Result<(), Repeated<'a>> {
        let bit = |it: &Extension<'_>| 1 << (it.id.as_bytes().last().unwrap_or(&0) % 64);
        let last_octets = self.0.iter().fold(0u64, |bits, extension| bits | bit(extension));
        if last_octets.count_ones() as usize == self.0.len() { Ok(()) } else { self.check_sorted() }
    }

    fn check_sorted(&self) -> Result<(), Repeated<'a>> {
        let mut ids: Vec<_> = self.0.iter().map(|extension| extension.id).collect();
        ids.sort_unstable_by_key(|id| id.as_bytes());
        ids.windows(2).find(|pair| pair[0] == pair[1]).map_or(Ok(()), |it| Err(Repeated(it[0])))
    }
}

impl<'a, const N: usize> From<[Extension<'a>; N]> for Extensions<'a> {
    fn from(extensions: [Extension<'a>; N]) -> Self {
        Self(extensions.into())
    }
}

struct Repeated<'a>(Oid<&'a [u8]>);

impl fmt::Display for Repeated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the extension {} is repeated", self.0)
    }
}

/// Implements [`ExtensionValue`].
macro_rules! extension_values {
    ($($type:ty = $id:ident;)*) => {$(
        impl $crate::x509::ExtensionValue for $type {
            const ID: asn1_core::Oid<&'static [u8]> = $crate::oids::$id;
        }
    )*};
}

/// Gives `$type` the methods that read its `$field`, an `Option<Extensions>`.
macro_rules! extension_methods {
    ($type:ident, $($field:ident).+) => {
        impl<'a> $type<'a> {
            /// Decodes the extension `T`, if it is there.
            ///
            /// # Errors
            ///
            /// Those of [`Extensions::get`].
            #[inline]
            pub fn extension<'s, T>(&'s self) -> Result<Option<T>, asn1_core::Error>
            where
                T: $crate::x509::ExtensionValue + asn1_core::Asn1Decode<'s>,
            {
                self.$($field).+.as_ref().map_or(Ok(None), Extensions::get)
            }

            /// All the extensions, which may be none.
            pub fn extensions(&self) -> &[$crate::x509::Extension<'a>] {
                self.$($field).+.as_ref().map_or(&[], |extensions| &extensions.0)
            }

            /// The critical extensions that are not among those `known` to the caller, who must
            /// refuse the whole if there are any.
            pub fn unknown_critical(
                &self,
                known: &[asn1_core::Oid<&[u8]>],
            ) -> alloc::vec::Vec<&$crate::x509::Extension<'a>> {
                self.$($field).+.as_ref().map(|all| all.unknown_critical(known)).unwrap_or_default()
            }
        }
    };
}

pub(crate) use {extension_methods, extension_values};
