//! The extensions that give further names and addresses, or limit them.

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, Oid};

use super::GeneralName;
use crate::Attribute;

/// The subject's other names, such as those of its hosts (RFC 5280, 4.2.1.6).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct SubjectAltName<'a>(pub Vec<GeneralName<'a>>);

/// The issuer's other names (RFC 5280, 4.2.1.7).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct IssuerAltName<'a>(pub Vec<GeneralName<'a>>);

/// Facts about the subject, such as its nationality (RFC 5280, 4.2.1.8).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct SubjectDirectoryAttributes<'a>(pub Vec<Attribute<'a>>);

/// The names that the certificates below this one may have (RFC 5280, 4.2.1.10).
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct NameConstraints<'a> {
    /// A name must be in one of these, if any is of its kind.
    #[asn1(implicit = 0, size = 1..)]
    pub permitted_subtrees: Option<Vec<GeneralSubtree<'a>>>,
    /// A name must be in none of these.
    #[asn1(implicit = 1, size = 1..)]
    pub excluded_subtrees: Option<Vec<GeneralSubtree<'a>>>,
}

/// A name, and all those under it.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct GeneralSubtree<'a> {
    /// The name. An IP address is followed by its mask.
    pub base: GeneralName<'a>,
    /// RFC 5280 demands 0.
    #[asn1(implicit = 0, range = 0.., default = 0, allow(sent_defaults))]
    pub minimum: u64,
    /// RFC 5280 demands `None`.
    #[asn1(implicit = 1, range = 0..)]
    pub maximum: Option<u64>,
}

impl<'a> From<GeneralName<'a>> for GeneralSubtree<'a> {
    fn from(base: GeneralName<'a>) -> Self {
        Self { base, minimum: 0, maximum: None }
    }
}

/// Where the issuer's certificate and its OCSP responder are (RFC 5280, 4.2.2.1).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct AuthorityInfoAccess<'a>(pub Vec<AccessDescription<'a>>);

/// Where the subject's services are (RFC 5280, 4.2.2.2).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct SubjectInfoAccess<'a>(pub Vec<AccessDescription<'a>>);

/// A service, and its address.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub struct AccessDescription<'a> {
    /// Such as [`ACCESS_OCSP`](crate::oids::ACCESS_OCSP).
    pub access_method: Oid<&'a [u8]>,
    /// Usually a URI.
    pub access_location: GeneralName<'a>,
}
