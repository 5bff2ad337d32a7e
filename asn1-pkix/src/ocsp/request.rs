//! The question (RFC 6960, 4.1).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Asn1Codec, BitString, Integer, WithRaw};

use crate::AlgorithmIdentifier;
use crate::x509::extension::extension_methods;
use crate::x509::{Certificate, Extensions, GeneralName};

/// A question about some certificates (RFC 6960, 4.1.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct OcspRequest<'a> {
    /// The question. Its `as_bytes` gives what any signature is over.
    pub tbs: WithRaw<TbsRequest<'a>, Cow<'a, [u8]>>,
    /// Most requests have none.
    #[asn1(explicit = 0)]
    pub signature: Option<Signature<'a>>,
}

impl<'a> OcspRequest<'a> {
    /// A request that is not signed, of the part that [`WithRaw::new`] has encoded.
    pub fn new(tbs: WithRaw<TbsRequest<'a>>) -> Self {
        Self { tbs: tbs.into(), signature: None }
    }
}

/// The part of a request that can be signed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct TbsRequest<'a> {
    /// Always 0.
    #[asn1(explicit = 0, range = 0, default = 0, allow(sent_defaults))]
    pub version: u8,
    /// Who asks. A signed request must say.
    #[asn1(explicit = 1)]
    pub requestor_name: Option<GeneralName<'a>>,
    /// One for each certificate.
    pub request_list: Vec<Request<'a>>,
    /// Such as a [`Nonce`](super::Nonce).
    #[asn1(explicit = 2)]
    pub extensions: Option<Extensions<'a>>,
}

/// The question about one certificate.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Request<'a> {
    /// Which one.
    pub cert_id: CertId<'a>,
    /// Such as a [`ServiceLocator`](super::ServiceLocator).
    #[asn1(explicit = 0)]
    pub extensions: Option<Extensions<'a>>,
}

impl<'a> From<CertId<'a>> for Request<'a> {
    fn from(cert_id: CertId<'a>) -> Self {
        Self { cert_id, extensions: None }
    }
}

/// A certificate, by its issuer and its serial number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub struct CertId<'a> {
    /// That of the two hashes.
    pub hash_algorithm: AlgorithmIdentifier<'a>,
    /// The hash of the DER of the issuer's name.
    pub issuer_name_hash: &'a [u8],
    /// The hash of the octets of the issuer's `subject_public_key`.
    pub issuer_key_hash: &'a [u8],
    /// That of the certificate.
    #[asn1(allow(padded_numbers))]
    pub serial_number: Integer<&'a [u8]>,
}

/// The signature of a request.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct Signature<'a> {
    /// Its algorithm.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// Its value.
    pub signature: BitString<Cow<'a, [u8]>>,
    /// Certificates that help to check it.
    #[asn1(explicit = 0)]
    pub certs: Option<Vec<Certificate<'a>>>,
}

extension_methods!(OcspRequest, tbs.extensions);
extension_methods!(Request, extensions);
