//! The request for a certificate (RFC 2986), and its attributes (RFC 2985, 5.4).

use alloc::borrow::Cow;

use asn1_core::{Asn1Codec, BitString, Error, WithRaw};

use super::{DirectoryString, Extensions, Name};
use crate::attribute::attribute_values;
use crate::keys::SubjectPublicKeyInfo;
use crate::{AlgorithmIdentifier, Attributes};

/// A request for a certificate: a CSR, or PKCS #10 (RFC 2986, 4.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct CertificationRequest<'a> {
    /// The signed part. Its `as_bytes` gives what was signed.
    pub tbs: WithRaw<CertificationRequestInfo<'a>, Cow<'a, [u8]>>,
    /// The algorithm of the signature.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// By the key that the request is for.
    pub signature: BitString<Cow<'a, [u8]>>,
}

impl<'a> CertificationRequest<'a> {
    /// Joins the part that [`WithRaw::new`] has encoded, and a `signature` of its bytes.
    pub fn new(
        tbs: WithRaw<CertificationRequestInfo<'a>>,
        signature_algorithm: AlgorithmIdentifier<'a>,
        signature: &[u8],
    ) -> Self {
        let signature = BitString::from_bytes(signature.to_vec().into());
        Self { tbs: tbs.into(), signature_algorithm, signature }
    }

    /// The extensions that are asked for, which may be none.
    ///
    /// # Errors
    ///
    /// If they do not decode, or one is repeated.
    #[inline]
    pub fn decode_extensions(&self) -> Result<Extensions<'_>, Error> {
        let request = self.tbs.attributes.get::<ExtensionRequest<'_>>()?;
        Ok(request.map(|request| request.0).unwrap_or_default())
    }
}

/// The part of a request that is signed (RFC 2986, 4.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct CertificationRequestInfo<'a> {
    /// Always 0.
    #[asn1(range = 0)]
    pub version: u8,
    /// Who has the key.
    pub subject: Name<'a>,
    /// The key.
    pub subject_public_key_info: SubjectPublicKeyInfo<'a>,
    /// Such as an [`ExtensionRequest`].
    #[asn1(implicit = 0)]
    pub attributes: Attributes<'a>,
}

impl<'a> CertificationRequestInfo<'a> {
    /// One with no attributes yet.
    pub fn new(subject: Name<'a>, subject_public_key_info: SubjectPublicKeyInfo<'a>) -> Self {
        Self { version: 0, subject, subject_public_key_info, attributes: Attributes::default() }
    }
}

/// The extensions that the certificate should have (RFC 2985, 5.4.2). Some tools send an empty list.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(constraints))]
pub struct ExtensionRequest<'a>(pub Extensions<'a>);

/// A password by which the subject proves itself to the issuer (RFC 2985, 5.4.1).
#[derive(Clone, PartialEq, Eq, Asn1Codec)]
pub struct ChallengePassword<'a>(pub DirectoryString<'a>);

/// Does not show the password.
impl core::fmt::Debug for ChallengePassword<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("ChallengePassword(..)")
    }
}

attribute_values! {
    ExtensionRequest<'_> = EXTENSION_REQUEST;
    ChallengePassword<'_> = CHALLENGE_PASSWORD;
}
