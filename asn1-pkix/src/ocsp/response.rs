//! The answer (RFC 6960, 4.2).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, BitString, Containing, GeneralizedTime, Oid, WithRaw};

use super::CertId;
use crate::x509::extension::extension_methods;
use crate::x509::{Certificate, CrlReason, Extensions, Name};
use crate::{AlgorithmIdentifier, oids};

/// A responder's answer (RFC 6960, 4.2.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct OcspResponse<'a> {
    /// Whether it could answer. This is not signed.
    pub response_status: OcspResponseStatus,
    /// If it could, the answer: see [`Self::basic`].
    #[asn1(explicit = 0)]
    pub response_bytes: Option<ResponseBytes<'a>>,
}

impl<'a> OcspResponse<'a> {
    /// The answer, if the status is `Successful` and it has the one type that RFC 6960 defines.
    pub fn basic(&self) -> Option<&BasicOcspResponse<'a>> {
        match (self.response_status, &self.response_bytes.as_ref()?.response.0) {
            (OcspResponseStatus::Successful, Response::Basic(basic)) => Some(basic),
            _ => None,
        }
    }
}

impl<'a> From<BasicOcspResponse<'a>> for OcspResponse<'a> {
    fn from(basic: BasicOcspResponse<'a>) -> Self {
        let response = Containing(Response::Basic(basic));
        let response_bytes = Some(ResponseBytes { response_type: oids::OCSP_BASIC, response });
        Self { response_status: OcspResponseStatus::Successful, response_bytes }
    }
}

/// Whether a responder could answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub enum OcspResponseStatus {
    /// It could.
    Successful,
    /// It did not understand the request.
    MalformedRequest,
    /// It is out of order.
    InternalError,
    /// It cannot answer for now.
    TryLater,
    /// It wants the request signed.
    SigRequired = 5,
    /// It will not answer this client, or for this issuer.
    Unauthorized,
}

/// An answer with its type.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ResponseBytes<'a> {
    /// It selects the variant of `response`.
    pub response_type: Oid<&'a [u8]>,
    /// The answer.
    #[asn1(defined_by = response_type)]
    pub response: Containing<Response<'a>>,
}

/// An answer of any type.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(open)]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub enum Response<'a> {
    /// Under [`oids::OCSP_BASIC`].
    #[asn1(key = oids::OCSP_BASIC)]
    Basic(BasicOcspResponse<'a>),
    /// Under any other identifier.
    #[asn1(unknown)]
    Other(Any<&'a [u8]>),
}

/// A signed answer. To decode one checks no signature.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct BasicOcspResponse<'a> {
    /// The signed part. Its `as_bytes` gives what was signed.
    pub tbs: WithRaw<ResponseData<'a>, Cow<'a, [u8]>>,
    /// The algorithm of the signature.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// The responder's signature.
    pub signature: BitString<Cow<'a, [u8]>>,
    /// Certificates that help to check it.
    #[asn1(explicit = 0)]
    pub certs: Option<Vec<Certificate<'a>>>,
}

impl<'a> BasicOcspResponse<'a> {
    /// Joins the part that [`WithRaw::new`] has encoded, and a `signature` of its bytes.
    pub fn new(
        tbs: WithRaw<ResponseData<'a>>,
        signature_algorithm: AlgorithmIdentifier<'a>,
        signature: &[u8],
    ) -> Self {
        let signature = BitString::from_bytes(signature.to_vec().into());
        Self { tbs: tbs.into(), signature_algorithm, signature, certs: None }
    }

    /// The answer about one certificate. The hash's parameters do not count, since some responders
    /// add a NULL there and others drop it.
    pub fn find(&self, id: &CertId<'_>) -> Option<&SingleResponse<'a>> {
        fn bare<'a>(id: &CertId<'a>) -> CertId<'a> {
            CertId { hash_algorithm: AlgorithmIdentifier::new(id.hash_algorithm.algorithm), ..*id }
        }
        self.tbs.responses.iter().find(|response| bare(&response.cert_id) == bare(id))
    }
}

/// The part of an answer that is signed.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ResponseData<'a> {
    /// Always 0.
    #[asn1(explicit = 0, range = 0, default = 0, allow(sent_defaults))]
    pub version: u8,
    /// Who signs.
    pub responder_id: ResponderId<'a>,
    /// When it was signed.
    #[asn1(whole_seconds, allow(constraints))]
    pub produced_at: GeneralizedTime,
    /// One for each certificate.
    pub responses: Vec<SingleResponse<'a>>,
    /// Such as the [`Nonce`](super::Nonce) of the request.
    #[asn1(explicit = 1)]
    pub extensions: Option<Extensions<'a>>,
}

/// Who signs an answer.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum ResponderId<'a> {
    /// The subject of its certificate.
    #[asn1(explicit = 1)]
    ByName(Name<'a>),
    /// The SHA-1 of the octets of its `subject_public_key`.
    #[asn1(explicit = 2)]
    ByKey(&'a [u8]),
}

/// The answer about one certificate.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct SingleResponse<'a> {
    /// Which one.
    pub cert_id: CertId<'a>,
    /// Whether it is revoked.
    pub cert_status: CertStatus,
    /// When that was last known to be true.
    #[asn1(whole_seconds, allow(constraints))]
    pub this_update: GeneralizedTime,
    /// By when there will be news.
    #[asn1(explicit = 0, whole_seconds, allow(constraints))]
    pub next_update: Option<GeneralizedTime>,
    /// Those of a CRL's entry, a [`CrlId`](super::CrlId) or an [`ArchiveCutoff`](super::ArchiveCutoff).
    #[asn1(explicit = 1)]
    pub extensions: Option<Extensions<'a>>,
}

/// Whether a certificate is revoked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub enum CertStatus {
    /// It is not.
    #[asn1(implicit = 0)]
    Good,
    /// It is.
    #[asn1(implicit = 1)]
    Revoked(RevokedInfo),
    /// The responder does not know it.
    #[asn1(implicit = 2)]
    Unknown,
}

/// When and why a certificate was revoked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct RevokedInfo {
    /// When.
    #[asn1(whole_seconds, allow(constraints))]
    pub revocation_time: GeneralizedTime,
    /// Why.
    #[asn1(explicit = 0)]
    pub revocation_reason: Option<CrlReason>,
}

extension_methods!(BasicOcspResponse, tbs.extensions);
extension_methods!(SingleResponse, extensions);
