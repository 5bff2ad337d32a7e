//! The certificate (RFC 5280, 4.1).

use alloc::borrow::Cow;

use asn1_core::{Asn1Codec, BitString, Integer, WithRaw};

use super::extension::extension_methods;
use super::{Extensions, Name, Validity};
use crate::AlgorithmIdentifier;
use crate::keys::SubjectPublicKeyInfo;

pub(super) const TWO_ALGORITHMS: &str =
    "the signature's algorithm is not the one in the signed part";

/// A certificate (RFC 5280, 4.1). To decode one checks no signature.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct Certificate<'a> {
    /// The signed part. Its `as_bytes` gives what was signed.
    pub tbs: WithRaw<TbsCertificate<'a>, Cow<'a, [u8]>>,
    /// The same as `tbs.signature`.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// The issuer's signature.
    pub signature: BitString<Cow<'a, [u8]>>,
}

impl<'a> Certificate<'a> {
    /// Joins the part that [`WithRaw::new`] has encoded, and a `signature` of its bytes.
    pub fn new(tbs: WithRaw<TbsCertificate<'a>>, signature: &[u8]) -> Self {
        let signature = BitString::from_bytes(signature.to_vec().into());
        Self { signature_algorithm: tbs.signature, tbs: tbs.into(), signature }
    }

    /// RFC 5280, 4.1.1.2.
    #[inline]
    fn check(&self) -> Result<(), &'static str> {
        if self.signature_algorithm == self.tbs.signature { Ok(()) } else { Err(TWO_ALGORITHMS) }
    }
}

extension_methods!(Certificate, tbs.extensions);

/// The part of a certificate that is signed (RFC 5280, 4.1.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct TbsCertificate<'a> {
    /// It must be `V3` if there are extensions.
    #[asn1(explicit = 0, default = Version::V1, allow(sent_defaults))]
    pub version: Version,
    /// Unique for the issuer. It should be positive, but those of some public roots are not.
    #[asn1(allow(padded_numbers))]
    pub serial_number: Integer<&'a [u8]>,
    /// The algorithm with which the issuer signs.
    pub signature: AlgorithmIdentifier<'a>,
    /// Who signs.
    pub issuer: Name<'a>,
    /// When the certificate holds.
    pub validity: Validity,
    /// Who has the key. It may be empty if there are alternative names.
    pub subject: Name<'a>,
    /// The key.
    pub subject_public_key_info: SubjectPublicKeyInfo<'a>,
    /// Obsolete: it told apart issuers of one name.
    #[asn1(implicit = 1)]
    pub issuer_unique_id: Option<BitString<&'a [u8]>>,
    /// Obsolete: it told apart subjects of one name.
    #[asn1(implicit = 2)]
    pub subject_unique_id: Option<BitString<&'a [u8]>>,
    /// See [`Certificate::extension`].
    #[asn1(explicit = 3)]
    pub extensions: Option<Extensions<'a>>,
}

impl<'a> TbsCertificate<'a> {
    /// One of version 3, with no extensions yet.
    pub const fn new(
        serial_number: Integer<&'a [u8]>,
        signature: AlgorithmIdentifier<'a>,
        issuer: Name<'a>,
        validity: Validity,
        subject: Name<'a>,
        subject_public_key_info: SubjectPublicKeyInfo<'a>,
    ) -> Self {
        Self {
            version: Version::V3,
            serial_number,
            signature,
            issuer,
            validity,
            subject,
            subject_public_key_info,
            issuer_unique_id: None,
            subject_unique_id: None,
            extensions: None,
        }
    }

    /// RFC 5280, 4.1.2.1. Some verifiers ignore the extensions of an older version.
    #[inline]
    fn check(&self) -> Result<(), &'static str> {
        match (self.version, &self.extensions) {
            (Version::V3, _) | (_, None) => Ok(()),
            _ => Err("only version 3 can have extensions"),
        }
    }
}

/// The version of a certificate or a CRL. The number that is sent is one less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Asn1Codec)]
#[asn1(integer)]
pub enum Version {
    /// The first.
    V1,
    /// It adds unique identifiers to a certificate, and extensions to a CRL.
    V2,
    /// It adds extensions to a certificate.
    V3,
}
