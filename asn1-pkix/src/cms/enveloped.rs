//! Content under a symmetric key: encrypted, or with a MAC (RFC 5652, sections 6, 8 and 9).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Oid, WithRaw};

use super::{CertificateChoice, EncapsulatedContentInfo, RecipientInfo, RevocationInfoChoice};
use crate::{AlgorithmIdentifier, Attributes};

/// Encrypted content, with its key encrypted for each recipient (RFC 5652, 6.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(unsorted_sets))]
pub struct EnvelopedData<'a> {
    /// 0, or 2 to 4 if the message has something that PKCS #7 had not.
    pub version: u8,
    /// About the sender.
    #[asn1(implicit = 0)]
    pub originator_info: Option<OriginatorInfo<'a>>,
    /// The key, for each recipient.
    #[asn1(set_of, size = 1..)]
    pub recipient_infos: Vec<RecipientInfo<'a>>,
    /// The content.
    pub encrypted_content_info: EncryptedContentInfo<'a>,
    /// Attributes that are not encrypted.
    #[asn1(implicit = 1, size = 1.., allow(constraints))]
    pub unprotected_attrs: Option<Attributes<'a>>,
}

/// What a recipient may need to know about the sender.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct OriginatorInfo<'a> {
    /// Its certificates.
    #[asn1(implicit = 0, set_of)]
    pub certs: Option<Vec<CertificateChoice<'a>>>,
    /// CRLs that help to check them.
    #[asn1(implicit = 1, set_of)]
    pub crls: Option<Vec<RevocationInfoChoice<'a>>>,
}

/// Encrypted content, with its type.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EncryptedContentInfo<'a> {
    /// That of the plaintext.
    pub content_type: Oid<&'a [u8]>,
    /// The cipher.
    pub content_encryption_algorithm: AlgorithmIdentifier<'a>,
    /// The ciphertext, unless it travels apart.
    #[asn1(implicit = 0)]
    pub encrypted_content: Option<Cow<'a, [u8]>>,
}

/// Encrypted content whose key the recipient has already (RFC 5652, section 8).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct EncryptedData<'a> {
    /// 0, or 2 if there are attributes.
    pub version: u8,
    /// The content.
    pub encrypted_content_info: EncryptedContentInfo<'a>,
    /// Attributes that are not encrypted.
    #[asn1(implicit = 1, size = 1.., allow(constraints))]
    pub unprotected_attrs: Option<Attributes<'a>>,
}

/// Content with a MAC, whose key is encrypted for each recipient (RFC 5652, 9.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(unsorted_sets), validate = Self::check)]
pub struct AuthenticatedData<'a> {
    /// 0, or 1 or 3 if the sender's certificates or CRLs are of newer formats.
    pub version: u8,
    /// About the sender.
    #[asn1(implicit = 0)]
    pub originator_info: Option<OriginatorInfo<'a>>,
    /// The key, for each recipient.
    #[asn1(set_of, size = 1..)]
    pub recipient_infos: Vec<RecipientInfo<'a>>,
    /// The algorithm of the MAC.
    pub mac_algorithm: AlgorithmIdentifier<'a>,
    /// That of the digest in `auth_attrs`.
    #[asn1(implicit = 1)]
    pub digest_algorithm: Option<AlgorithmIdentifier<'a>>,
    /// The content.
    pub encap_content_info: EncapsulatedContentInfo<'a>,
    /// If they are there, the MAC is over their `to_bytes_with_own_tag`, and not the content.
    #[asn1(implicit = 2)]
    pub auth_attrs: Option<WithRaw<Attributes<'a>, Cow<'a, [u8]>>>,
    /// The MAC.
    pub mac: Cow<'a, [u8]>,
    /// Attributes that the MAC does not cover.
    #[asn1(implicit = 3, size = 1.., allow(constraints))]
    pub unauth_attrs: Option<Attributes<'a>>,
}

impl AuthenticatedData<'_> {
    /// A MAC over no attributes would vouch for nothing.
    fn check(&self) -> Result<(), &'static str> {
        let is_empty = self.auth_attrs.as_ref().is_some_and(|attributes| attributes.0.is_empty());
        if is_empty { Err("the set of authenticated attributes is empty") } else { Ok(()) }
    }
}
