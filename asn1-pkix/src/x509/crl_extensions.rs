//! The extensions of CRLs and their entries, and those that lead to a CRL.

use alloc::vec::Vec;

use asn1_core::{Asn1Codec, GeneralizedTime, Oid, Unsigned};

use super::{GeneralName, RelativeName};

/// Where the CRLs for a certificate are (RFC 5280, 4.2.1.13).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct CrlDistributionPoints<'a>(pub Vec<DistributionPoint<'a>>);

/// Where the delta CRLs are (RFC 5280, 4.2.1.15).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct FreshestCrl<'a>(pub Vec<DistributionPoint<'a>>);

/// One source of CRLs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
pub struct DistributionPoint<'a> {
    /// Where it is.
    #[asn1(explicit = 0)]
    pub distribution_point: Option<DistributionPointName<'a>>,
    /// The reasons that it covers, if not all.
    #[asn1(implicit = 1)]
    pub reasons: Option<ReasonFlags>,
    /// Who signs its CRLs, if not the certificate's issuer.
    #[asn1(implicit = 2, size = 1..)]
    pub crl_issuer: Option<Vec<GeneralName<'a>>>,
}

/// The address of a CRL.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum DistributionPointName<'a> {
    /// Usually one URI.
    #[asn1(implicit = 0, size = 1..)]
    FullName(Vec<GeneralName<'a>>),
    /// An entry of the directory, below that of the CRL's issuer.
    #[asn1(implicit = 1)]
    NameRelativeToCrlIssuer(RelativeName<'a>),
}

/// A set of the reasons that [`CrlReason`] explains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Asn1Codec)]
#[asn1(bits, allow(trailing_zeros))]
#[allow(missing_docs)]
pub struct ReasonFlags {
    pub unused: bool,
    pub key_compromise: bool,
    pub ca_compromise: bool,
    pub affiliation_changed: bool,
    pub superseded: bool,
    pub cessation_of_operation: bool,
    pub certificate_hold: bool,
    pub privilege_withdrawn: bool,
    pub aa_compromise: bool,
}

/// A number that grows with each CRL of the issuer (RFC 5280, 5.2.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct CrlNumber<'a>(pub Unsigned<&'a [u8]>);

/// Says that the CRL lists only the changes since the one with this number (RFC 5280, 5.2.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct DeltaCrlIndicator<'a>(pub Unsigned<&'a [u8]>);

/// Which certificates and reasons a CRL covers (RFC 5280, 5.2.5).
#[derive(Clone, Debug, Default, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(sent_defaults))]
pub struct IssuingDistributionPoint<'a> {
    /// Where the CRL is.
    #[asn1(explicit = 0)]
    pub distribution_point: Option<DistributionPointName<'a>>,
    /// Whether it leaves out authorities.
    #[asn1(implicit = 1, default = false)]
    pub only_contains_user_certs: bool,
    /// Whether it has only authorities.
    #[asn1(implicit = 2, default = false)]
    pub only_contains_ca_certs: bool,
    /// The reasons that it covers, if not all.
    #[asn1(implicit = 3)]
    pub only_some_reasons: Option<ReasonFlags>,
    /// Whether it has certificates of other issuers: see [`CertificateIssuer`].
    #[asn1(implicit = 4, default = false)]
    pub indirect_crl: bool,
    /// Whether it has only attribute certificates.
    #[asn1(implicit = 5, default = false)]
    pub only_contains_attribute_certs: bool,
}

/// Why a certificate was revoked (RFC 5280, 5.3.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Asn1Codec)]
pub enum CrlReason {
    /// No reason is given.
    Unspecified,
    /// Others may have the subject's key.
    KeyCompromise,
    /// Others may have an authority's key.
    CaCompromise,
    /// The subject's name or other facts have changed.
    AffiliationChanged,
    /// Another certificate replaces it.
    Superseded,
    /// It is no longer needed.
    CessationOfOperation,
    /// It is suspended, and may come back.
    CertificateHold,
    /// In a delta CRL: it is no longer suspended, or has expired.
    RemoveFromCrl = 8,
    /// The subject has lost a right that it states.
    PrivilegeWithdrawn,
    /// Others may have an attribute authority's key.
    AaCompromise,
}

/// What to do with a certificate that is suspended (RFC 5280, A.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct HoldInstructionCode<'a>(pub Oid<&'a [u8]>);

/// Since when the certificate has been invalid, which may be before it was revoked (RFC 5280, 5.3.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(whole_seconds)]
pub struct InvalidityDate(pub GeneralizedTime);

/// In an indirect CRL, the issuer of this entry and those that follow (RFC 5280, 5.3.3).
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(size = 1..)]
pub struct CertificateIssuer<'a>(pub Vec<GeneralName<'a>>);
