//! The attributes that a signer signs (RFC 5652, section 11; RFC 5035).

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Integer, Oid};

use crate::attribute::attribute_values;
use crate::x509::{GeneralName, PolicyInformation, Time};
use crate::{AlgorithmIdentifier, oids};

/// The type of the content (RFC 5652, 11.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ContentType<'a>(pub Oid<&'a [u8]>);

/// The digest of the content (RFC 5652, 11.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct MessageDigest<'a>(pub &'a [u8]);

/// When the signer says that it signed (RFC 5652, 11.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct SigningTime(pub Time);

/// The signer's certificate and others of its path, by their SHA-1 (RFC 5035). A time stamp has
/// this or a [`SigningCertificateV2`].
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct SigningCertificate<'a> {
    /// The signer's comes first.
    pub certs: Vec<EssCertId<'a>>,
    /// The policies under which it signs.
    pub policies: Option<Vec<PolicyInformation<'a>>>,
}

/// A certificate, by its SHA-1.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EssCertId<'a> {
    /// The hash of its DER.
    pub cert_hash: &'a [u8],
    /// Where to look for it.
    pub issuer_serial: Option<IssuerSerial<'a>>,
}

/// The signer's certificate and others of its path, by any hash (RFC 5035).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct SigningCertificateV2<'a> {
    /// The signer's comes first.
    pub certs: Vec<EssCertIdV2<'a>>,
    /// The policies under which it signs.
    pub policies: Option<Vec<PolicyInformation<'a>>>,
}

/// A certificate, by any hash.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EssCertIdV2<'a> {
    /// The algorithm of the hash.
    #[asn1(default = AlgorithmIdentifier::new(oids::SHA256), allow(sent_defaults))]
    pub hash_algorithm: AlgorithmIdentifier<'a>,
    /// The hash of its DER.
    pub cert_hash: &'a [u8],
    /// Where to look for it.
    pub issuer_serial: Option<IssuerSerial<'a>>,
}

/// The issuer and the serial number of a certificate.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct IssuerSerial<'a> {
    /// Its issuer, as a directory name.
    #[asn1(size = 1..)]
    pub issuer: Vec<GeneralName<'a>>,
    /// Its serial number.
    #[asn1(allow(padded_numbers))]
    pub serial_number: Integer<&'a [u8]>,
}

attribute_values! {
    ContentType<'_> = CONTENT_TYPE;
    MessageDigest<'_> = MESSAGE_DIGEST;
    SigningTime = SIGNING_TIME;
    SigningCertificate<'_> = SIGNING_CERTIFICATE;
    SigningCertificateV2<'_> = SIGNING_CERTIFICATE_V2;
}
