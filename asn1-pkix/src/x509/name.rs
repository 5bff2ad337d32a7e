//! The distinguished name (RFC 5280, 4.1.2.4).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use asn1_core::{Any, Asn1Codec, Asn1Decode, Asn1Encode, Ber, Der, Error, Oid, Rest};

use super::DirectoryString;

/// A distinguished name (RFC 5280, 4.1.2.4), which is left encoded until it is looked into.
///
/// It prints and parses as RFC 4514 has it: the last part comes first. One that does not decode
/// prints as `#` and its contents in hex, as no other does.
///
/// Names are equal when their bytes are. Printing and parsing one can change its string types, so
/// to name an issuer, clone the subject of its certificate.
///
/// ```
/// use asn1_pkix::{oids, x509::Name};
///
/// let name: Name = r"CN=example.org, O=Sun\, Moon and Stars, C=NZ".parse()?;
/// assert_eq!(name.to_string(), r"CN=example.org,O=Sun\, Moon and Stars,C=NZ");
/// assert_eq!(name.texts(oids::ORGANIZATION)?, ["Sun, Moon and Stars"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// A `Lazy` that came in a streamed CMS message could not be written in DER, and a `Rest` can.
#[derive(Clone, PartialEq, Eq, Hash, Asn1Codec)]
#[asn1(implicit = universal(16), validate = Self::check)]
pub struct Name<'a>(Rest<Cow<'a, [u8]>>);

impl Name<'_> {
    /// The name with these `parts`, of which the first is the widest, such as the country.
    ///
    /// # Errors
    ///
    /// If a part is empty, or has a value that is not DER.
    pub fn new(parts: &[RelativeName<'_>]) -> Result<Self, Error> {
        let mut contents = Vec::new();
        parts.iter().try_for_each(|part| part.encode_to::<Der>(&mut contents))?;
        Ok(Self(Rest::constructed(contents.into())))
    }

    /// Whether it has no parts.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Decodes the parts, of which the first is the widest.
    ///
    /// # Errors
    ///
    /// If one does not decode. The error's offset counts from the start of that part.
    pub fn parts(&self) -> Result<Vec<RelativeName<'_>>, Error> {
        let (mut parts, mut rest) = (Vec::new(), self.contents());
        while !rest.is_empty() {
            let (part, after) = RelativeName::decode_prefix::<Ber>(rest)?;
            parts.push(part);
            rest = after;
        }
        Ok(parts)
    }

    /// The text of each attribute with this `id`, such as [`COMMON_NAME`](crate::oids::COMMON_NAME).
    ///
    /// # Errors
    ///
    /// Those of [`Self::parts`] and [`AttributeTypeAndValue::text`].
    pub fn texts(&self, id: Oid<&[u8]>) -> Result<Vec<Cow<'_, str>>, Error> {
        let attributes = self.parts()?.into_iter().flat_map(|part| part.0);
        attributes.filter(|it| it.id == id).map(|it| it.text()).collect()
    }

    pub(super) fn contents(&self) -> &[u8] {
        self.0.as_bytes()
    }

    #[inline]
    fn check(&self) -> Result<(), &'static str> {
        if self.0.is_constructed() { Ok(()) } else { Err("the element must be constructed") }
    }
}

/// The name with no parts.
impl Default for Name<'_> {
    fn default() -> Self {
        Self(Rest::constructed(Cow::Borrowed(&[])))
    }
}

/// A part of a [`Name`], or relative distinguished name. It nearly always has one attribute.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(set_of, size = 1.., allow(unsorted_sets))]
pub struct RelativeName<'a>(pub Vec<AttributeTypeAndValue<'a>>);

/// An attribute of a [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Asn1Codec)]
pub struct AttributeTypeAndValue<'a> {
    /// Which attribute it is.
    pub id: Oid<&'a [u8]>,
    /// Nearly always a string: see [`Self::text`].
    pub value: Any<&'a [u8]>,
}

#[derive(Asn1Decode)]
enum Text<'a> {
    Directory(DirectoryString<'a>),
    #[asn1(string = ia5)]
    Ia5(&'a str),
    #[asn1(string = numeric)]
    Numeric(&'a str),
    #[asn1(string = visible)]
    Visible(&'a str),
}

impl<'a> AttributeTypeAndValue<'a> {
    /// The value as text.
    ///
    /// # Errors
    ///
    /// If it is no string, or has octets that mean nothing in its string type.
    pub fn text(&self) -> Result<Cow<'a, str>, Error> {
        Ok(match self.value.decode_as::<Ber, Text<'a>>()? {
            Text::Directory(string) => string.into(),
            Text::Ia5(text) | Text::Numeric(text) | Text::Visible(text) => text.into(),
        })
    }
}
