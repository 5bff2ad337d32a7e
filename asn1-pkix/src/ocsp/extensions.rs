//! The extensions of OCSP (RFC 6960, 4.4).

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, GeneralizedTime, Integer, Oid};

use crate::AlgorithmIdentifier;
use crate::x509::extension::extension_values;
use crate::x509::{AuthorityInfoAccess, Name};

/// Random octets that tie an answer to its request (RFC 6960, 4.4.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Nonce<'a>(pub &'a [u8]);

/// The CRL that lists a revoked certificate (RFC 6960, 4.4.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct CrlId<'a> {
    /// Where it is.
    #[asn1(explicit = 0, string = ia5)]
    pub crl_url: Option<&'a str>,
    /// Its number.
    #[asn1(explicit = 1)]
    pub crl_num: Option<Integer<&'a [u8]>>,
    /// When it was issued.
    #[asn1(explicit = 2, whole_seconds, allow(constraints))]
    pub crl_time: Option<GeneralizedTime>,
}

/// The types of answer that the client understands (RFC 6960, 4.4.3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct AcceptableResponses<'a>(pub Vec<Oid<&'a [u8]>>);

/// The responder still knows the certificates that expired after this time (RFC 6960, 4.4.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(whole_seconds, allow(constraints))]
pub struct ArchiveCutoff(pub GeneralizedTime);

/// The responder to which a request should be passed on (RFC 6960, 4.4.6).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ServiceLocator<'a> {
    /// That of the certificate.
    pub issuer: Name<'a>,
    /// As the certificate has it.
    pub locator: Option<AuthorityInfoAccess<'a>>,
}

/// The algorithms that the client wants the answer signed with, best first (RFC 6960, 4.4.7).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PreferredSignatureAlgorithms<'a>(pub Vec<PreferredSignatureAlgorithm<'a>>);

/// One such algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PreferredSignatureAlgorithm<'a> {
    /// That of the signature.
    pub sig_identifier: AlgorithmIdentifier<'a>,
    /// That of the responder's key.
    pub cert_identifier: Option<AlgorithmIdentifier<'a>>,
}

/// Says that the responder also calls certificates revoked that were never issued (RFC 6960, 4.4.8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct ExtendedRevoke;

/// In a responder's certificate: nobody need ask whether that is revoked (RFC 6960, 4.2.2.2.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct NoCheck;

extension_values! {
    Nonce<'_> = OCSP_NONCE;
    CrlId<'_> = OCSP_CRL;
    AcceptableResponses<'_> = OCSP_ACCEPTABLE_RESPONSES;
    ArchiveCutoff = OCSP_ARCHIVE_CUTOFF;
    ServiceLocator<'_> = OCSP_SERVICE_LOCATOR;
    PreferredSignatureAlgorithms<'_> = OCSP_PREFERRED_SIGNATURE_ALGORITHMS;
    ExtendedRevoke = OCSP_EXTENDED_REVOKE;
    NoCheck = OCSP_NO_CHECK;
}
