//! The extensions that identify a key, and say what it may do.

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, GeneralizedTime, Integer, Oid};

use super::GeneralName;

/// Which key of the issuer signed (RFC 5280, 4.2.1.1).
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct AuthorityKeyIdentifier<'a> {
    /// The [`SubjectKeyIdentifier`] of the issuer's certificate.
    #[asn1(implicit = 0)]
    pub key_identifier: Option<&'a [u8]>,
    /// The issuer of the issuer's certificate.
    #[asn1(implicit = 1, size = 1..)]
    pub authority_cert_issuer: Option<Vec<GeneralName<'a>>>,
    /// The serial number of the issuer's certificate.
    #[asn1(implicit = 2, allow(padded_numbers))]
    pub authority_cert_serial_number: Option<Integer<&'a [u8]>>,
}

/// A short name for the subject's key, usually a hash of it (RFC 5280, 4.2.1.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct SubjectKeyIdentifier<'a>(pub &'a [u8]);

/// The operations that the key is for (RFC 5280, 4.2.1.3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Asn1Codec)]
#[asn1(bits, allow(trailing_zeros))]
pub struct KeyUsage {
    /// Signing anything but certificates and CRLs.
    pub digital_signature: bool,
    /// Signing that commits the signer to the content.
    pub non_repudiation: bool,
    /// Encrypting keys.
    pub key_encipherment: bool,
    /// Encrypting data directly.
    pub data_encipherment: bool,
    /// Agreeing on keys.
    pub key_agreement: bool,
    /// Signing certificates.
    pub key_cert_sign: bool,
    /// Signing CRLs.
    pub crl_sign: bool,
    /// With `key_agreement`: only to encrypt.
    pub encipher_only: bool,
    /// With `key_agreement`: only to decrypt.
    pub decipher_only: bool,
}

/// The purposes of the key, such as [`SERVER_AUTH`](crate::oids::SERVER_AUTH) (RFC 5280, 4.2.1.12).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct ExtendedKeyUsage<'a>(pub Vec<Oid<&'a [u8]>>);

/// Whether the subject may issue certificates (RFC 5280, 4.2.1.9).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Asn1Codec)]
pub struct BasicConstraints {
    /// Whether it may.
    #[asn1(default = false, allow(sent_defaults))]
    pub ca: bool,
    /// How many more authorities may follow this one in a path.
    #[asn1(range = 0..)]
    pub path_len_constraint: Option<u64>,
}

/// When the private key may sign (RFC 5280, A.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct PrivateKeyUsagePeriod {
    /// The first second.
    #[asn1(implicit = 0, whole_seconds)]
    pub not_before: Option<GeneralizedTime>,
    /// The last second.
    #[asn1(implicit = 1, whole_seconds)]
    pub not_after: Option<GeneralizedTime>,
}
