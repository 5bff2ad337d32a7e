//! Kept bytes in text. No standard has a form for them, so they are one item with a name that no
//! ASN.1 identifier can be. Each notation writes and reads its fields in its own way.

#[cfg(any(feature = "_text", feature = "serde"))]
pub(crate) mod check;
#[cfg(feature = "_text")]
mod detached;
#[cfg(any(feature = "_text", feature = "dynamic"))]
mod fields;
#[cfg(feature = "_text")]
mod parts;

#[cfg(any(feature = "_text", feature = "dynamic"))]
pub(crate) use fields::{Field, Kept, NAME};
#[cfg(feature = "_text")]
pub(crate) use parts::{FIELDS, Kind, Parts};

use crate::codec::RuleId;

/// What the rules of kept bytes are called.
pub(crate) const RULES: &[(RuleId, &str)] = &[
    (RuleId::Ber, "BER"),
    (RuleId::Der, "DER"),
    (RuleId::Cer, "CER"),
    (RuleId::Aper, "APER"),
    (RuleId::Uper, "UPER"),
    (RuleId::Caper, "CAPER"),
    (RuleId::Cuper, "CUPER"),
    (RuleId::Oer, "OER"),
    (RuleId::Coer, "COER"),
    #[cfg(feature = "jer")]
    (RuleId::Jer, "JER"),
    #[cfg(feature = "xer")]
    (RuleId::Xer, "XER"),
    #[cfg(feature = "xer")]
    (RuleId::Cxer, "CXER"),
    (RuleId::Unencoded, "none"),
];

/// `None` for what a failed `decode_into` has left.
pub(crate) fn name_of(rules: RuleId) -> Option<&'static str> {
    RULES.iter().find(|(own, _)| *own == rules).map(|(_, name)| *name)
}

#[cfg(any(feature = "_text", feature = "serde"))]
pub(crate) fn rules_named(name: &str) -> Option<RuleId> {
    RULES.iter().find(|(_, own)| *own == name).map(|(rules, _)| *rules)
}
