//! The character string types (X.680 41).

use super::{Syntax, Tag};
use crate::short;

/// A string type. The discriminant is its universal tag.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub enum Charset {
    /// An OCTET STRING, which holds UTF-8 when the Rust type is text.
    Octets = 4,
    Utf8 = 12,
    Numeric = 18,
    Printable = 19,
    Teletex = 20,
    Videotex = 21,
    Ia5 = 22,
    Graphic = 25,
    Visible = 26,
    General = 27,
    Universal = 28,
    Bmp = 30,
    OidIri = 35,
    RelativeOidIri = 36,
}

const NUMERIC: u8 = 1;
const PRINTABLE: u8 = 2;
const VISIBLE: u8 = 4;
const IA5: u8 = 8;

/// For each octet, the ASCII string types that allow it.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut octet = 0u8;
    while octet < 128 {
        let printable = octet.is_ascii_alphanumeric()
            || matches!(octet, b' ' | b'\''..=b')' | b'+'..=b'/' | b':' | b'=' | b'?');
        classes[octet as usize] = IA5
            | (matches!(octet, b' '..=b'~') as u8 * VISIBLE)
            | (printable as u8 * PRINTABLE)
            | (matches!(octet, b' ' | b'0'..=b'9') as u8 * NUMERIC);
        octet += 1;
    }
    classes
};

impl Charset {
    #[inline]
    pub const fn tag(self) -> Tag {
        Tag::universal(self as u32)
    }

    /// The octets of each character, for the known-multiplier types (X.691 30.1).
    #[inline]
    pub const fn multiplier(self) -> Option<usize> {
        match self {
            Self::Numeric | Self::Printable | Self::Ia5 | Self::Visible => Some(1),
            Self::Bmp => Some(2),
            Self::Universal => Some(4),
            _ => None,
        }
    }

    /// The octets of each character, where text is not sent as its own UTF-8.
    #[inline]
    pub const fn transcoded_width(self) -> Option<usize> {
        match self {
            Self::Teletex => Some(1),
            Self::Bmp => Some(2),
            Self::Universal => Some(4),
            _ => None,
        }
    }

    /// The code of each character in the `octets` that BER has for a known-multiplier string.
    pub fn codes(self, octets: &[u8]) -> impl ExactSizeIterator<Item = u32> + Clone {
        let units = octets.chunks(self.multiplier().unwrap_or(1));
        units.map(|unit| unit.iter().fold(0, |code, octet| code << 8 | u32::from(*octet)))
    }

    /// Whether the type is one of the two IRIs, whose text has a syntax.
    #[inline(always)]
    pub const fn is_iri(self) -> bool {
        matches!(self, Self::OidIri | Self::RelativeOidIri)
    }

    /// The check of that syntax.
    pub const fn syntax(self) -> Option<Syntax> {
        const TEXT: &str = "expected labels between slashes";
        match self {
            Self::OidIri => Some(|text| {
                text.strip_prefix('/').filter(|it| are_labels(it)).map(drop).ok_or(TEXT)
            }),
            Self::RelativeOidIri => Some(|text| are_labels(text).then_some(()).ok_or(TEXT)),
            _ => None,
        }
    }

    /// Whether the type switches character sets by ISO 2022 escapes, so that its bytes are not checked.
    pub const fn is_legacy(self) -> bool {
        matches!(self, Self::Teletex | Self::Videotex | Self::Graphic | Self::General)
    }

    #[inline]
    const fn class(self) -> Option<u8> {
        match self {
            Self::Numeric => Some(NUMERIC),
            Self::Printable => Some(PRINTABLE),
            Self::Visible => Some(VISIBLE),
            Self::Ia5 => Some(IA5),
            _ => None,
        }
    }

    /// Whether the type has the character with this code.
    pub const fn has(self, code: u32) -> bool {
        match (self.class(), self) {
            (Some(class), _) => code < 128 && CLASSES[code as usize] & class != 0,
            (None, Self::Teletex) => code <= 0xff,
            (None, Self::Bmp) => code <= 0xffff,
            (None, _) => true,
        }
    }

    /// The same as [`Self::has_all`], with more code that is quicker for a long text.
    #[inline(always)]
    pub fn has_all_of_long(self, text: &str) -> bool {
        /// Comparisons become vector code, which a table does not.
        #[inline(never)]
        fn all(text: &str, has: impl Fn(u8) -> bool) -> bool {
            text.bytes().fold(true, |all, octet| all & has(octet))
        }
        let within = |octet: u8, first: u8, last: u8| octet.wrapping_sub(first) <= last - first;
        let long = text.len() >= 64;
        match self {
            Self::Numeric if long => all(text, |octet| within(octet, b'0', b'9') | (octet == b' ')),
            Self::Visible if long => all(text, |octet| within(octet, b' ', b'~')),
            Self::Printable if long => all(text, |octet| {
                within(octet | 0x20, b'a', b'z')
                    | (within(octet, b'\'', b':') ^ (octet == b'*'))
                    | (octet | 2 == b'?')
                    | (octet == b' ')
            }),
            _ => self.has_all(text),
        }
    }

    /// Whether the type has every character of `text`.
    #[inline(always)]
    pub fn has_all(self, text: &str) -> bool {
        match (self.class(), self) {
            (_, Self::Ia5) => short::is_ascii(text.as_bytes()),
            (Some(class), _) => {
                text.bytes().fold(class, |all, octet| all & CLASSES[usize::from(octet)]) != 0
            }
            (None, Self::Teletex | Self::Bmp) => text.chars().all(|c| self.has(c.into())),
            (None, _) => true,
        }
    }
}

/// X.680 34.3, 35.3: labels with a slash between them. A label is a number without leading zeros, or
/// the unreserved characters of an IRI (RFC 3987).
fn are_labels(text: &str) -> bool {
    let is_unreserved = |octet: &u8| {
        octet.is_ascii_alphanumeric() || matches!(octet, b'-' | b'.' | b'_' | b'~' | 0x80..)
    };
    text.as_bytes().split(|octet| *octet == b'/').all(|label| match label {
        [] => false,
        [b'0', _, ..] if label.iter().all(u8::is_ascii_digit) => false,
        _ => label.iter().all(is_unreserved),
    })
}
