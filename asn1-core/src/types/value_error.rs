use core::fmt;

/// Why a value could not be built or converted.
///
/// ```
/// let error = asn1_core::UtcTime::new(2031, 2, 29, 0, 0, 0).unwrap_err();
/// assert_eq!(error.to_string(), "the month has no such day");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueError {
    reason: &'static str,
}

impl ValueError {
    /// From the `TryFrom` of an imported struct, for the `unknown` variant of its open type.
    pub const NO_KEY: Self = Self::new("the unknown variant of an open type has no key");

    pub(crate) const fn new(reason: &'static str) -> Self {
        Self { reason }
    }

    pub(crate) const fn reason(self) -> &'static str {
        self.reason
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason)
    }
}

impl core::error::Error for ValueError {}
