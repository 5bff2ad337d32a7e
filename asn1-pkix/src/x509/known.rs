//! All the extensions of RFC 5280 as one open type.

use asn1_core::{Asn1Codec, Der, Error, OpenDecode};

use super::*;
use crate::oids;

macro_rules! known {
    ($($name:ident $(<$a:lifetime>)? = $id:ident;)*) => {
        /// The value of any extension of RFC 5280: see [`Extension::known`].
        #[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
        #[asn1(open)]
        #[non_exhaustive]
        pub enum KnownExtension<'a> {$(
            #[doc = concat!("See [`", stringify!($name), "`].")]
            #[asn1(key = oids::$id)]
            $name($name $(<$a>)?),
        )*}

        impl KnownExtension<'_> {
            /// Their identifiers.
            pub const IDS: &'static [asn1_core::Oid<&'static [u8]>] = &[$(oids::$id),*];
        }

        $(impl $(<$a>)? ExtensionValue for $name $(<$a>)? {
            const ID: asn1_core::Oid<&'static [u8]> = oids::$id;
        })*
    };
}

known! {
    AuthorityKeyIdentifier<'a> = AUTHORITY_KEY_IDENTIFIER;
    SubjectKeyIdentifier<'a> = SUBJECT_KEY_IDENTIFIER;
    KeyUsage = KEY_USAGE;
    PrivateKeyUsagePeriod = PRIVATE_KEY_USAGE_PERIOD;
    CertificatePolicies<'a> = CERTIFICATE_POLICIES;
    PolicyMappings<'a> = POLICY_MAPPINGS;
    SubjectAltName<'a> = SUBJECT_ALT_NAME;
    IssuerAltName<'a> = ISSUER_ALT_NAME;
    SubjectDirectoryAttributes<'a> = SUBJECT_DIRECTORY_ATTRIBUTES;
    BasicConstraints = BASIC_CONSTRAINTS;
    NameConstraints<'a> = NAME_CONSTRAINTS;
    PolicyConstraints = POLICY_CONSTRAINTS;
    ExtendedKeyUsage<'a> = EXTENDED_KEY_USAGE;
    CrlDistributionPoints<'a> = CRL_DISTRIBUTION_POINTS;
    InhibitAnyPolicy = INHIBIT_ANY_POLICY;
    FreshestCrl<'a> = FRESHEST_CRL;
    AuthorityInfoAccess<'a> = AUTHORITY_INFO_ACCESS;
    SubjectInfoAccess<'a> = SUBJECT_INFO_ACCESS;
    CrlNumber<'a> = CRL_NUMBER;
    DeltaCrlIndicator<'a> = DELTA_CRL_INDICATOR;
    IssuingDistributionPoint<'a> = ISSUING_DISTRIBUTION_POINT;
    CrlReason = CRL_REASON;
    HoldInstructionCode<'a> = HOLD_INSTRUCTION_CODE;
    InvalidityDate = INVALIDITY_DATE;
    CertificateIssuer<'a> = CERTIFICATE_ISSUER;
}

impl Extension<'_> {
    /// Decodes the value, if this is one of the extensions of RFC 5280.
    ///
    /// # Errors
    ///
    /// If the value is not the DER of that extension's type.
    #[inline]
    pub fn known(&self) -> Result<Option<KnownExtension<'_>>, Error> {
        let is_known = KnownExtension::IDS.contains(&self.id);
        is_known.then(|| KnownExtension::decode_for::<Der>(&self.id, &self.value)).transpose()
    }
}
