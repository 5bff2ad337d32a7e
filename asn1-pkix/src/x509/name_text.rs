//! A name as text (RFC 4514).

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use asn1_core::{Any, Asn1Encode, Der, Oid};
use base16ct::HexDisplay;

use super::text::{Escaped, SPECIAL};
use super::{AttributeTypeAndValue, Name, RelativeName};
use crate::oids;

/// The nine of RFC 4514, section 3, and then others that certificates have.
const LABELS: [(&str, Oid<&[u8]>); 22] = [
    ("CN", oids::COMMON_NAME),
    ("L", oids::LOCALITY),
    ("ST", oids::STATE_OR_PROVINCE),
    ("O", oids::ORGANIZATION),
    ("OU", oids::ORGANIZATIONAL_UNIT),
    ("C", oids::COUNTRY),
    ("STREET", oids::STREET),
    ("DC", oids::DOMAIN_COMPONENT),
    ("UID", oids::USER_ID),
    ("SN", oids::SURNAME),
    ("businessCategory", oids::BUSINESS_CATEGORY),
    ("description", oids::DESCRIPTION),
    ("dnQualifier", oids::DN_QUALIFIER),
    ("emailAddress", oids::EMAIL_ADDRESS),
    ("generationQualifier", oids::GENERATION_QUALIFIER),
    ("givenName", oids::GIVEN_NAME),
    ("initials", oids::INITIALS),
    ("organizationIdentifier", oids::ORGANIZATION_IDENTIFIER),
    ("postalCode", oids::POSTAL_CODE),
    ("pseudonym", oids::PSEUDONYM),
    ("serialNumber", oids::SERIAL_NUMBER),
    ("title", oids::TITLE),
];

fn write_joined<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    separator: &str,
    mut items: impl Iterator<Item = T>,
) -> fmt::Result {
    let mut before = "";
    items.try_for_each(|it| write!(f, "{}{it}", core::mem::replace(&mut before, separator)))
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            Ok(parts) => write_joined(f, ",", parts.iter().rev()),
            Err(_) => write!(f, "#{:x}", HexDisplay(self.contents())),
        }
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Name({self})")
    }
}

impl fmt::Display for RelativeName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, "+", self.0.iter())
    }
}

impl fmt::Display for AttributeTypeAndValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = HexDisplay(self.value.as_bytes());
        // RFC 4514, 2.4: under a dotted identifier, or if it is not text, a value is its encoding.
        match (LABELS.iter().find(|(_, id)| *id == self.id), self.text()) {
            (Some((label, _)), Ok(text)) => write!(f, "{label}={}", Escaped(&text)),
            (Some((label, _)), Err(_)) => write!(f, "{label}=#{hex:x}"),
            (None, _) => write!(f, "{}=#{hex:x}", self.id),
        }
    }
}

/// Why a text is no [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    reason: &'static str,
    offset: usize,
}

impl ParseNameError {
    /// Where the attribute with the fault starts in the text, in bytes.
    pub const fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the attribute at byte {} of the name: {}", self.offset, self.reason)
    }
}

impl core::error::Error for ParseNameError {}

/// Reads RFC 4514, with labels in either case and spaces around `,`, `+` and `=`.
///
/// Text becomes a UTF8String, or the string type that RFC 5280 gives its attribute.
impl FromStr for Name<'_> {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        if text.trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        let (mut parts, mut offset) = (Vec::new(), 0);
        for part in split(text, ',') {
            let mut attributes = Vec::new();
            for piece in split(part, '+') {
                let error = |reason| ParseNameError { reason, offset };
                attributes.push(attribute(piece).map_err(error)?);
                offset += piece.len() + 1;
            }
            parts.push(attributes);
        }
        fn borrowed((id, value): &(Oid, Any)) -> AttributeTypeAndValue<'_> {
            AttributeTypeAndValue { id: id.borrowed(), value: value.borrowed() }
        }
        let parts = parts.iter().rev().map(|it| RelativeName(it.iter().map(borrowed).collect()));
        Ok(Self::new(&parts.collect::<Vec<_>>()).expect("no part is empty, and each value is DER"))
    }
}

/// Splits at each `separator` that is not escaped.
fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_escaped = false;
    text.split(move |c| {
        let splits = c == separator && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        splits
    })
}

fn attribute(text: &str) -> Result<(Oid, Any), &'static str> {
    let no_sign = r"it has no `=`; inside a value, write `,` as `\,` and `+` as `\+`";
    let (label, value) = text.split_once('=').ok_or(no_sign)?;
    let (label, value) = (label.trim_ascii(), value.trim_ascii_start());
    let id = match LABELS.iter().find(|(known, _)| known.eq_ignore_ascii_case(label)) {
        Some((_, id)) => Oid::from(*id),
        None => label.parse().or(Err("its type is no known label, and no dotted identifier"))?,
    };
    let value = match value.strip_prefix('#') {
        Some(hex) => {
            let not_hex = r"a value after `#` must be hex; for text, write `\#`";
            let der = base16ct::mixed::decode_vec(hex.trim_ascii_end()).or(Err(not_hex))?;
            Any::from_encoded::<Der>(der).or(Err("the hex is not the DER of one value"))?
        }
        None => string(id.borrowed(), &unescaped(value)?)?,
    };
    Ok((id, value))
}

/// A value without its escapes, and without the plain spaces at its end.
fn unescaped(value: &str) -> Result<String, &'static str> {
    let (mut text, mut rest, mut end) = (Vec::new(), value.as_bytes(), 0);
    while let Some(&first) = rest.split_off_first() {
        let is_special = |octet: u8| SPECIAL.as_bytes().contains(&octet);
        match (first, rest) {
            (b'\\', &[next, ref after @ ..]) if is_special(next) || b" #=".contains(&next) => {
                text.push(next);
                rest = after;
            }
            (b'\\', _) => {
                let bad = r"a `\` is followed by neither a special character nor two hex digits";
                let digits = rest.split_off(..2).ok_or(bad)?;
                text.extend(base16ct::mixed::decode(digits, &mut [0]).or(Err(bad))?);
            }
            _ if first == 0 || is_special(first) => {
                return Err(r#"in a value, `"`, `;`, `<`, `>` and NUL must be escaped with `\`"#);
            }
            _ => text.push(first),
        }
        if !first.is_ascii_whitespace() {
            end = text.len();
        }
    }
    text.truncate(end);
    String::from_utf8(text).or(Err("its escaped octets are not UTF-8"))
}

/// Encodes `text` in the string type of the attribute `id` (RFC 5280, A.1).
fn string(id: Oid<&[u8]>, text: &str) -> Result<Any, &'static str> {
    #[derive(Asn1Encode)]
    #[asn1(string = printable)]
    struct Printable<'a>(&'a str);

    #[derive(Asn1Encode)]
    #[asn1(string = ia5)]
    struct Ia5<'a>(&'a str);

    let value = match id {
        _ if text.is_empty() => return Err("its value is empty"),
        oids::COUNTRY if text.len() != 2 || !text.bytes().all(|c| c.is_ascii_alphabetic()) => {
            return Err("a country is two letters");
        }
        oids::COUNTRY | oids::SERIAL_NUMBER | oids::DN_QUALIFIER => {
            Any::from_value::<Der>(&Printable(text))
        }
        oids::DOMAIN_COMPONENT | oids::EMAIL_ADDRESS => Any::from_value::<Der>(&Ia5(text)),
        _ => Any::from_value::<Der>(text),
    };
    value.or(Err("its value has a character that this attribute cannot hold"))
}
