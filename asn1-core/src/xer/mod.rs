//! Basic and canonical XER (X.693), which are the XML value notation of X.680.
//!
//! `quick-xml` reads all markup but plain tags, and a plain tag is a name between brackets.

mod characters;
mod encoded;
mod members;
mod parser;
mod reader;
mod real;
mod scalar;
mod writer;

pub use reader::Reader;
pub use writer::Writer;

use crate::spec::XmlType;

/// X.680 12.15.5: the elements that stand for the characters below the space.
const CONTROLS: [&str; 32] = [
    "nul", "soh", "stx", "etx", "eot", "enq", "ack", "bel", "bs", "", "", "vt", "ff", "", "so",
    "si", "dle", "dc1", "dc2", "dc3", "dc4", "nak", "syn", "etb", "can", "em", "sub", "esc", "is4",
    "is3", "is2", "is1",
];

/// XML reads a plain carriage return as a line feed, and X.693 9.1.3 forbids a reference to one.
const NO_RETURN: &str = "canonical XER has no form for a carriage return that XML would keep";

/// Whether a plain name can have this octet. Those beyond ASCII are left to `quick-xml`.
#[inline]
fn is_in_name(octet: u8) -> bool {
    octet.is_ascii_alphanumeric() || matches!(octet, b'-' | b'_' | b'.')
}

/// X.680 14.2: what stands before the name of a type, since XML reserves some names.
#[inline]
fn prefix_of(name: &str) -> &'static str {
    if name.starts_with("XML") { "_" } else { "" }
}

/// Where the next value stands. A place may have the name that the schema gives to its element.
#[derive(Clone, Copy, Default)]
enum ValuePosition {
    /// In an element that has begun.
    #[default]
    Inside,
    InList(&'static str),
    /// In an open type or a `CONTAINING`.
    Held(&'static str),
}

impl ValuePosition {
    /// The name of the element around a value of `ty`, if it has one here.
    #[inline]
    fn element<'a>(self, ty: XmlType<'a>) -> Option<&'a str> {
        let name = match self {
            Self::Inside => return None,
            Self::Held(_) if ty.is_open => return None,
            Self::InList("") | Self::Held("") => ty.name,
            Self::InList(name) | Self::Held(name) => name,
        };
        // X.680 26.5, table 5: such values follow each other, even if the list has an identifier.
        let is_bare = matches!(self, Self::InList(_)) && ty.is_element;
        (!is_bare).then_some(name)
    }
}
