//! Content with signatures or a digest (RFC 5652, sections 5 and 7).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Ber, Error, Oid, WithRaw};

use super::{CertificateChoice, CertificateIdentifier, RevocationInfoChoice};
use crate::x509::Certificate;
use crate::{AlgorithmIdentifier, Attributes, oids};

/// Content with any number of signatures (RFC 5652, 5.1). To decode it checks none of them.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(unsorted_sets))]
pub struct SignedData<'a> {
    /// 1, or 3 to 5 if the message has something that PKCS #7 had not.
    pub version: u8,
    /// Those of all the signers.
    #[asn1(set_of)]
    pub digest_algorithms: Vec<AlgorithmIdentifier<'a>>,
    /// What is signed.
    pub encap_content_info: EncapsulatedContentInfo<'a>,
    /// Certificates that help to check the signatures.
    #[asn1(implicit = 0, set_of)]
    pub certificates: Option<Vec<CertificateChoice<'a>>>,
    /// CRLs that help to check the certificates.
    #[asn1(implicit = 1, set_of)]
    pub crls: Option<Vec<RevocationInfoChoice<'a>>>,
    /// The signatures.
    #[asn1(set_of)]
    pub signer_infos: Vec<SignerInfo<'a>>,
}

impl<'a> SignedData<'a> {
    /// The bytes that the signature of `signer` is over (RFC 5652, 5.4): its signed attributes, or
    /// if it has none the content. `None` if it is the content, and that is detached.
    ///
    /// A signature over attributes vouches for the content only if their
    /// [`MessageDigest`](super::MessageDigest) and [`ContentType`](super::ContentType) are those of
    /// the content. The caller must compare them.
    #[inline]
    pub fn signed_bytes(&self, signer: &SignerInfo<'_>) -> Option<Cow<'_, [u8]>> {
        match &signer.signed_attrs {
            Some(attributes) => Some(attributes.to_bytes_with_own_tag().into()),
            None => self.encap_content_info.content.as_deref().map(Cow::Borrowed),
        }
    }

    /// The X.509 certificates of the message, which nothing vouches for.
    pub fn x509_certificates(&self) -> impl Iterator<Item = &Certificate<'a>> {
        self.certificates.iter().flatten().filter_map(|choice| match choice {
            CertificateChoice::Certificate(certificate) => Some(certificate),
            _ => None,
        })
    }

    /// The first certificate of the message that `signer` names. The caller must validate it.
    pub fn certificate_of(&self, signer: &SignerInfo<'_>) -> Option<&Certificate<'a>> {
        self.x509_certificates().find(|certificate| signer.sid.matches(certificate))
    }
}

/// Content that is not encrypted, with its type (RFC 5652, 5.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EncapsulatedContentInfo<'a> {
    /// Usually [`oids::DATA`].
    pub content_type: Oid<&'a [u8]>,
    /// `None` if it is detached, and travels apart.
    #[asn1(explicit = 0)]
    pub content: Option<Cow<'a, [u8]>>,
}

/// One signature (RFC 5652, 5.3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(validate = Self::check)]
pub struct SignerInfo<'a> {
    /// 1 if `sid` is an issuer and a serial number, and otherwise 3.
    pub version: u8,
    /// The signer's certificate.
    pub sid: CertificateIdentifier<'a>,
    /// That of the content and of the signed attributes.
    pub digest_algorithm: AlgorithmIdentifier<'a>,
    /// See [`SignedData::signed_bytes`]. Of new ones, sign what [`WithRaw::new`] has encoded.
    #[asn1(implicit = 0)]
    pub signed_attrs: Option<WithRaw<Attributes<'a>, Cow<'a, [u8]>>>,
    /// The algorithm of the signature.
    pub signature_algorithm: AlgorithmIdentifier<'a>,
    /// The signature.
    pub signature: Cow<'a, [u8]>,
    /// Such as a time stamp on the signature.
    #[asn1(implicit = 1, size = 1.., allow(constraints))]
    pub unsigned_attrs: Option<Attributes<'a>>,
}

impl SignerInfo<'_> {
    /// Decodes the signatures that others have put on this one (RFC 5652, 11.4). Their content
    /// is the `signature` of this one, and not that of the message.
    ///
    /// # Errors
    ///
    /// If one does not decode.
    #[inline]
    pub fn countersignatures(&self) -> Result<Vec<SignerInfo<'_>>, Error> {
        let values = self.unsigned_attrs.iter().flat_map(|it| it.values(oids::COUNTERSIGNATURE));
        values.map(|value| value.decode_as::<Ber, _>()).collect()
    }

    /// A signature over no attributes would vouch for nothing.
    fn check(&self) -> Result<(), &'static str> {
        let is_empty = self.signed_attrs.as_ref().is_some_and(|attributes| attributes.0.is_empty());
        if is_empty { Err("the set of signed attributes is empty") } else { Ok(()) }
    }
}

/// Content with its digest (RFC 5652, section 7).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct DigestedData<'a> {
    /// 0 for plain data, and otherwise 2.
    pub version: u8,
    /// The algorithm of the digest.
    pub digest_algorithm: AlgorithmIdentifier<'a>,
    /// The content.
    pub encap_content_info: EncapsulatedContentInfo<'a>,
    /// Its digest.
    pub digest: Cow<'a, [u8]>,
}
