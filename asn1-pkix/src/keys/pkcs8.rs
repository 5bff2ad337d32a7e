//! A private key of any algorithm (RFC 5958), plain or encrypted with a password (RFC 8018).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Asn1Decode, Asn1Encode, Ber, BitString, Der, Error, Secret};

use crate::{AlgorithmIdentifier, Attributes, oids};

/// A private key with its algorithm: PKCS #8, or `OneAsymmetricKey` (RFC 5958, section 2).
///
/// The RFC lets a sender use BER, and add members, which are skipped.
#[derive(Clone, Debug, Asn1Codec)]
#[asn1(extensible, validate = Self::check)]
pub struct PrivateKeyInfo<'a> {
    /// 0, or 1 if there is a public key.
    #[asn1(range = 0..=1)]
    pub version: u8,
    /// The kind of key.
    pub algorithm: AlgorithmIdentifier<'a>,
    /// The encoded key: see [`Self::key`].
    pub private_key: Secret<Vec<u8>>,
    /// Such as what the key may be used for.
    #[asn1(implicit = 0)]
    pub attributes: Option<Attributes<'a>>,
    /// As in a [`SubjectPublicKeyInfo`](super::SubjectPublicKeyInfo).
    #[asn1(implicit = 1, extension)]
    pub public_key: Option<BitString<&'a [u8]>>,
}

impl<'a> PrivateKeyInfo<'a> {
    /// Wraps a `key` of the type that [`Self::key`] names for the `algorithm`.
    ///
    /// # Errors
    ///
    /// If the key breaks a constraint of its type.
    pub fn new(algorithm: AlgorithmIdentifier<'a>, key: &impl Asn1Encode) -> Result<Self, Error> {
        let private_key = Secret::new(key.encode::<Der>()?);
        Ok(Self { version: 0, algorithm, private_key, attributes: None, public_key: None })
    }

    /// Decodes the key. By the algorithm it is an [`RsaPrivateKey`](super::RsaPrivateKey), an
    /// [`EcPrivateKey`](super::EcPrivateKey) or a [`CurvePrivateKey`](super::CurvePrivateKey).
    ///
    /// # Errors
    ///
    /// If it is not the BER of a `T`. RFC 5915, section 4, asks a reader to take BER too.
    pub fn key<'s, T: Asn1Decode<'s>>(&'s self) -> Result<T, Error> {
        T::decode::<Ber>(self.private_key.expose())
    }

    fn check(&self) -> Result<(), &'static str> {
        match (self.version, self.public_key) {
            (0, Some(_)) => Err("with a public key, the version must be 1"),
            _ => Ok(()),
        }
    }
}

/// Several private keys, as the content of a CMS message (RFC 5958, section 2).
#[derive(Clone, Debug, Asn1Codec)]
#[asn1(size = 1..)]
pub struct AsymmetricKeyPackage<'a>(pub Vec<PrivateKeyInfo<'a>>);

/// An encrypted [`PrivateKeyInfo`] (RFC 5958, section 3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EncryptedPrivateKeyInfo<'a> {
    /// Usually [`oids::PBES2`], with [`Pbes2Parameters`].
    pub encryption_algorithm: AlgorithmIdentifier<'a>,
    /// The ciphertext.
    pub encrypted_data: Cow<'a, [u8]>,
}

/// How a password encrypts (RFC 8018, A.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Pbes2Parameters<'a> {
    /// Usually [`oids::PBKDF2`], with [`Pbkdf2Parameters`].
    pub key_derivation_func: AlgorithmIdentifier<'a>,
    /// The cipher. In CBC mode its parameters are the IV, an OCTET STRING.
    pub encryption_scheme: AlgorithmIdentifier<'a>,
}

/// How a password becomes a key (RFC 8018, A.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Pbkdf2Parameters<'a> {
    /// The salt. The RFC's other alternative for it is only reserved.
    pub salt: &'a [u8],
    /// The rounds.
    #[asn1(range = 1..)]
    pub iteration_count: u64,
    /// The octets of the key.
    #[asn1(range = 1..)]
    pub key_length: Option<u64>,
    /// The function of each round.
    #[asn1(default = AlgorithmIdentifier::with_null(oids::HMAC_WITH_SHA1), allow(sent_defaults))]
    pub prf: AlgorithmIdentifier<'a>,
}
