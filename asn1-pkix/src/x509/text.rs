//! Text in a choice of string types, and how it is escaped when printed.

use alloc::borrow::Cow;
use core::fmt::{self, Write};

use asn1_core::Asn1Codec;
use base16ct::HexDisplay;

/// The text of a name (RFC 5280, 4.1.2.4). New text should be `Utf8`.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
pub enum DirectoryString<'a> {
    /// A UTF8String.
    Utf8(&'a str),
    /// A PrintableString. All of ASCII is read, since issuers put `*`, `@` and `&` in one.
    // Only ASCII can be borrowed, which keeps `allow` from guessing at any other octet.
    Printable(#[asn1(string = printable, allow(characters))] &'a str),
    /// A TeletexString, as Latin-1.
    #[asn1(string = teletex)]
    Teletex(Cow<'a, str>),
    /// A BMPString.
    #[asn1(string = bmp)]
    Bmp(Cow<'a, str>),
    /// A UniversalString.
    #[asn1(string = universal)]
    Universal(Cow<'a, str>),
}

impl DirectoryString<'_> {
    /// The text.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Utf8(text) | Self::Printable(text) => text,
            Self::Teletex(text) | Self::Bmp(text) | Self::Universal(text) => text,
        }
    }
}

impl<'a> From<DirectoryString<'a>> for Cow<'a, str> {
    fn from(string: DirectoryString<'a>) -> Self {
        use DirectoryString::*;
        match string {
            Utf8(text) | Printable(text) => text.into(),
            Teletex(text) | Bmp(text) | Universal(text) => text,
        }
    }
}

/// The text of a notice (RFC 5280, 4.2.1.4). Up to 200 characters are written, and any number read.
#[derive(Clone, Debug, PartialEq, Eq, Asn1Codec)]
#[asn1(allow(constraints))]
pub enum DisplayText<'a> {
    /// A UTF8String.
    #[asn1(size = 1..=200)]
    Utf8(&'a str),
    /// An IA5String.
    #[asn1(string = ia5, size = 1..=200)]
    Ia5(&'a str),
    /// A VisibleString.
    #[asn1(string = visible, size = 1..=200)]
    Visible(&'a str),
    /// A BMPString.
    #[asn1(string = bmp, size = 1..=200)]
    Bmp(Cow<'a, str>),
}

impl DisplayText<'_> {
    /// The text.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Utf8(text) | Self::Ia5(text) | Self::Visible(text) => text,
            Self::Bmp(text) => text,
        }
    }
}

/// The characters that a value has only after a backslash (RFC 4514, 2.4).
pub(super) const SPECIAL: &str = "\"+,;<>\\";

/// Text that prints as RFC 4514, 2.4 has it.
pub(super) struct Escaped<'a>(pub &'a str);

/// An address, which prints on one line and cannot pass for two in a list.
pub(super) struct Address<'a>(pub &'a str);

/// Whether `c` could steer a terminal, end a line, turn text around or go unseen.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

fn write_escaped(f: &mut fmt::Formatter<'_>, c: char, is_special: bool) -> fmt::Result {
    if is_hidden(c) {
        c.encode_utf8(&mut [0; 4])
            .bytes()
            .try_for_each(|octet| write!(f, "\\{:X}", HexDisplay(&[octet])))
    } else if is_special {
        write!(f, "\\{c}")
    } else {
        f.write_char(c)
    }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.char_indices().try_for_each(|(at, c)| {
            let (is_first, is_last) = (at == 0, at + 1 == self.0.len());
            let is_at_edge = (c == '#' && is_first) || (c == ' ' && (is_first || is_last));
            write_escaped(f, c, SPECIAL.contains(c) || is_at_edge)
        })
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| write_escaped(f, c, matches!(c, ',' | '\\')))
    }
}
