/// What a `validate` function returns for a value that breaks a constraint of its schema.
///
/// The call then fails with [`ErrorKind::Constraint`](crate::ErrorKind::Constraint), unless it has
/// [`Allow::CONSTRAINTS`](crate::Allow::CONSTRAINTS). The importer checks `WITH COMPONENTS` so.
///
/// ```
/// use asn1_core::{Allow, Asn1Decode, Der, ErrorKind, Options, Violation};
///
/// // Span ::= SEQUENCE { length INTEGER OPTIONAL } (WITH COMPONENTS { length PRESENT })
/// #[derive(Debug, Asn1Decode)]
/// #[asn1(validate = Self::check)]
/// struct Span {
///     length: Option<u8>,
/// }
///
/// impl Span {
///     fn check(&self) -> Result<(), Violation> {
///         Violation::unless(self.length.is_some(), "length", "it must be present")
///     }
/// }
///
/// let error = Span::decode::<Der>(b"\x30\x00").unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Constraint, "Span.length"));
/// assert!(Options::new().allow(Allow::CONSTRAINTS).decode::<Der, Span>(b"\x30\x00").is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) member: &'static str,
    pub(crate) text: &'static str,
}

impl Violation {
    /// `Ok` if the constraint `holds`.
    ///
    /// # Errors
    ///
    /// Otherwise one that says `text`, and ends the path with `member` unless that is empty.
    #[inline]
    pub const fn unless(holds: bool, member: &'static str, text: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { member, text }) }
    }
}
