//! The certificates and CRLs that a message carries or names (RFC 5652, 10.2).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, Integer, Oid};

use crate::x509::{Certificate, CertificateList, Name, SubjectKeyIdentifier};

/// Reads what was signed in DER as DER, also inside BER, so that it can be written in either.
mod always_der {
    use core::convert::Infallible;

    use asn1_core::{Asn1Decode, Der, Error, Lazy};

    pub fn encode<T>(value: &T) -> Result<&T, Infallible> {
        Ok(value)
    }

    pub fn decode<'a, T: Asn1Decode<'a>>(element: Lazy<T, &'a [u8]>) -> Result<T, Error> {
        element.get_from::<Der>()
    }
}

/// A certificate of any format (RFC 5652, 10.2.2). The rare ones have their members left encoded.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum CertificateChoice<'a> {
    /// An X.509 certificate.
    Certificate(#[asn1(with = always_der)] Certificate<'a>),
    /// An obsolete one of PKCS #6.
    #[asn1(implicit = 0)]
    Extended(Vec<Any<&'a [u8]>>),
    /// An obsolete attribute certificate.
    #[asn1(implicit = 1)]
    AttributeV1(Vec<Any<&'a [u8]>>),
    /// An attribute certificate.
    #[asn1(implicit = 2)]
    AttributeV2(Vec<Any<&'a [u8]>>),
    /// One of another format.
    #[asn1(implicit = 3)]
    Other(OtherFormat<'a>),
}

/// News of revocations, in any format (RFC 5652, 10.2.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum RevocationInfoChoice<'a> {
    /// A CRL.
    Crl(#[asn1(with = always_der)] CertificateList<'a>),
    /// Such as an OCSP response.
    #[asn1(implicit = 1)]
    Other(OtherFormat<'a>),
}

/// A certificate, news of revocations or a recipient, in a format that RFC 5652 does not define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct OtherFormat<'a> {
    /// The format.
    pub id: Oid<&'a [u8]>,
    /// The value, left encoded.
    pub value: Any<&'a [u8]>,
}

/// The certificate of a signer or a recipient: `SignerIdentifier` and `RecipientIdentifier`.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum CertificateIdentifier<'a> {
    /// By its issuer and its serial number.
    IssuerAndSerialNumber(IssuerAndSerialNumber<'a>),
    /// By its [`SubjectKeyIdentifier`].
    #[asn1(implicit = 0)]
    SubjectKeyIdentifier(Cow<'a, [u8]>),
}

impl CertificateIdentifier<'_> {
    /// Whether it names `certificate`.
    pub fn matches(&self, certificate: &Certificate<'_>) -> bool {
        match self {
            Self::IssuerAndSerialNumber(it) => {
                it.serial_number == certificate.tbs.serial_number
                    && it.issuer == certificate.tbs.issuer
            }
            Self::SubjectKeyIdentifier(id) => {
                certificate.extension() == Ok(Some(SubjectKeyIdentifier(id)))
            }
        }
    }
}

/// Names the certificate by its issuer and its serial number.
impl<'a> From<&Certificate<'a>> for CertificateIdentifier<'a> {
    fn from(certificate: &Certificate<'a>) -> Self {
        let (issuer, serial_number) =
            (certificate.tbs.issuer.clone(), certificate.tbs.serial_number);
        Self::IssuerAndSerialNumber(IssuerAndSerialNumber { issuer, serial_number })
    }
}

/// What identifies a certificate (RFC 5652, 10.2.4).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct IssuerAndSerialNumber<'a> {
    /// Its issuer.
    pub issuer: Name<'a>,
    /// Its serial number.
    #[asn1(allow(padded_numbers))]
    pub serial_number: Integer<&'a [u8]>,
}
