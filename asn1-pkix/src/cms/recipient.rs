//! The ways in which a recipient gets the key of the content (RFC 5652, 6.2).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, GeneralizedTime, Oid};

use super::{CertificateIdentifier, IssuerAndSerialNumber, OtherFormat};
use crate::AlgorithmIdentifier;
use crate::keys::SubjectPublicKeyInfo;

/// The key of the content, encrypted for a recipient (RFC 5652, 6.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum RecipientInfo<'a> {
    /// With its public key.
    KeyTransport(KeyTransRecipientInfo<'a>),
    /// With a key that it can agree on with the sender.
    #[asn1(implicit = 1)]
    KeyAgreement(KeyAgreeRecipientInfo<'a>),
    /// With a key that it has already.
    #[asn1(implicit = 2)]
    Kek(KekRecipientInfo<'a>),
    /// With a password.
    #[asn1(implicit = 3)]
    Password(PasswordRecipientInfo<'a>),
    /// In another way.
    #[asn1(implicit = 4)]
    Other(OtherFormat<'a>),
}

/// The key, encrypted with a recipient's public key (RFC 5652, 6.2.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct KeyTransRecipientInfo<'a> {
    /// 0 if `rid` is an issuer and a serial number, and otherwise 2.
    pub version: u8,
    /// The recipient's certificate.
    pub rid: CertificateIdentifier<'a>,
    /// How the key is encrypted.
    pub key_encryption_algorithm: AlgorithmIdentifier<'a>,
    /// The encrypted key.
    pub encrypted_key: Cow<'a, [u8]>,
}

/// The key, encrypted with keys that the sender and each recipient agree on (RFC 5652, 6.2.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct KeyAgreeRecipientInfo<'a> {
    /// Always 3.
    pub version: u8,
    /// The sender's public key.
    #[asn1(explicit = 0)]
    pub originator: OriginatorIdentifierOrKey<'a>,
    /// Octets that make the agreed key a new one each time.
    #[asn1(explicit = 1)]
    pub ukm: Option<Cow<'a, [u8]>>,
    /// How the key is encrypted.
    pub key_encryption_algorithm: AlgorithmIdentifier<'a>,
    /// One for each recipient.
    pub recipient_encrypted_keys: Vec<RecipientEncryptedKey<'a>>,
}

/// The sender's public key.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum OriginatorIdentifierOrKey<'a> {
    /// The certificate that has it.
    Certificate(CertificateIdentifier<'a>),
    /// The key itself.
    #[asn1(implicit = 1)]
    Key(SubjectPublicKeyInfo<'a>),
}

/// The key, encrypted with one that is agreed on.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct RecipientEncryptedKey<'a> {
    /// The recipient's certificate.
    pub rid: KeyAgreeRecipientIdentifier<'a>,
    /// The encrypted key.
    pub encrypted_key: Cow<'a, [u8]>,
}

/// The certificate of a recipient who agrees on a key.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum KeyAgreeRecipientIdentifier<'a> {
    /// By its issuer and its serial number.
    IssuerAndSerialNumber(IssuerAndSerialNumber<'a>),
    /// By its subject key identifier.
    #[asn1(implicit = 0)]
    KeyId(KeyIdentifier<'a>),
}

/// Which key the recipient should use: `RecipientKeyIdentifier` and `KEKIdentifier`.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct KeyIdentifier<'a> {
    /// The name of the key.
    pub key_identifier: Cow<'a, [u8]>,
    /// Which of the keys of that name.
    pub date: Option<GeneralizedTime>,
    /// Anything else that tells the key.
    pub other: Option<OtherKeyAttribute<'a>>,
}

/// A fact about a key (RFC 5652, 10.2.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct OtherKeyAttribute<'a> {
    /// Which fact it is.
    pub id: Oid<&'a [u8]>,
    /// The value, left encoded.
    pub value: Option<Any<&'a [u8]>>,
}

/// The key, encrypted with one that the recipient has already (RFC 5652, 6.2.3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct KekRecipientInfo<'a> {
    /// Always 4.
    pub version: u8,
    /// Which one.
    pub kekid: KeyIdentifier<'a>,
    /// How the key is encrypted.
    pub key_encryption_algorithm: AlgorithmIdentifier<'a>,
    /// The encrypted key.
    pub encrypted_key: Cow<'a, [u8]>,
}

/// The key, encrypted with a password (RFC 5652, 6.2.4).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PasswordRecipientInfo<'a> {
    /// Always 0.
    pub version: u8,
    /// How the password becomes a key.
    #[asn1(implicit = 0)]
    pub key_derivation_algorithm: Option<AlgorithmIdentifier<'a>>,
    /// How the key is encrypted.
    pub key_encryption_algorithm: AlgorithmIdentifier<'a>,
    /// The encrypted key.
    pub encrypted_key: Cow<'a, [u8]>,
}
