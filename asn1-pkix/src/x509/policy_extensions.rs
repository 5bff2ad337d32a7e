//! The extensions about the policies under which a certificate is issued.

use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, Oid};

use super::DisplayText;
use crate::oids;

/// The policies under which the certificate was issued (RFC 5280, 4.2.1.4).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct CertificatePolicies<'a>(pub Vec<PolicyInformation<'a>>);

/// One policy.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PolicyInformation<'a> {
    /// Which one it is.
    pub policy_identifier: Oid<&'a [u8]>,
    /// What explains it.
    #[asn1(size = 1..)]
    pub policy_qualifiers: Option<Vec<PolicyQualifierInfo<'a>>>,
}

/// A qualifier with its identifier.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PolicyQualifierInfo<'a> {
    /// It selects the variant of `qualifier`.
    pub id: Oid<&'a [u8]>,
    /// The qualifier.
    #[asn1(defined_by = id)]
    pub qualifier: PolicyQualifier<'a>,
}

/// What explains a policy.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(open)]
pub enum PolicyQualifier<'a> {
    /// The URI of the issuer's statement of practice, under [`oids::CPS`].
    #[asn1(key = oids::CPS, string = ia5)]
    Cps(&'a str),
    /// Under [`oids::USER_NOTICE`].
    #[asn1(key = oids::USER_NOTICE)]
    UserNotice(UserNotice<'a>),
    /// Under any other identifier.
    #[asn1(unknown)]
    Other(Any<&'a [u8]>),
}

/// Text to show to whoever relies on the certificate.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct UserNotice<'a> {
    /// Text that is published elsewhere.
    pub notice_ref: Option<NoticeReference<'a>>,
    /// The text itself.
    pub explicit_text: Option<DisplayText<'a>>,
}

/// Notices that an organization has published.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct NoticeReference<'a> {
    /// Its name.
    pub organization: DisplayText<'a>,
    /// Its numbers for them.
    #[asn1(each(range = ..))]
    pub notice_numbers: Vec<i64>,
}

/// Policies of the issuer that count as policies of the subject (RFC 5280, 4.2.1.5).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct PolicyMappings<'a>(pub Vec<PolicyMapping<'a>>);

/// Two policies that count as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct PolicyMapping<'a> {
    /// That of the issuer.
    pub issuer_domain_policy: Oid<&'a [u8]>,
    /// That of the subject.
    pub subject_domain_policy: Oid<&'a [u8]>,
}

/// Limits on the policies of a path (RFC 5280, 4.2.1.11).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct PolicyConstraints {
    /// After so many more certificates, the path needs a policy.
    #[asn1(implicit = 0, range = 0..)]
    pub require_explicit_policy: Option<u64>,
    /// After so many more certificates, no policy may be mapped.
    #[asn1(implicit = 1, range = 0..)]
    pub inhibit_policy_mapping: Option<u64>,
}

/// After so many more certificates, [`oids::ANY_POLICY`] matches no other (RFC 5280, 4.2.1.14).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(range = 0..)]
pub struct InhibitAnyPolicy(pub u64);
