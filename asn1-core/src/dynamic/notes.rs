//! The end of a blob: what makes a printed module readable, and changes no encoding.
//!
//! Only [`Export`](super::Export) writes notes, and only printing reads them.

use alloc::vec::Vec;

use super::blob::{Reader, Writer};
use super::{Value, constant};

pub enum Note<'a> {
    /// The member, row or element `slot` of `node` is written as the named type `named`.
    Refers { node: u32, slot: u32, named: u32 },
    /// The named type `named` is defined as the named type `base`.
    Derives { named: u32, base: u32 },
    /// A named number or bit of `node`.
    Label { node: u32, name: &'a str, number: Value<'a> },
    /// The name of the open type `node`.
    Title { node: u32, name: &'a str },
    /// A key of the open type `node` that goes with no value.
    Vacant { node: u32, key: Value<'a> },
}

impl Note<'_> {
    pub(super) fn write(&self, w: &mut Writer) {
        let (code, numbers, name, value) = match self {
            Self::Refers { node, slot, named } => (0, [*node, *slot, *named], "", &Value::Null),
            Self::Derives { named, base } => (1, [*named, *base, 0], "", &Value::Null),
            Self::Label { node, name, number } => (2, [*node, 0, 0], *name, number),
            Self::Title { node, name } => (3, [*node, 0, 0], *name, &Value::Null),
            Self::Vacant { node, key } => (4, [*node, 0, 0], "", key),
        };
        w.octet(code);
        numbers.into_iter().for_each(|number| w.number(number.into()));
        w.octets(name.as_bytes());
        w.octets(&constant::to_bytes(value));
    }
}

/// The notes in `bytes`, up to any that cannot be read.
pub(super) fn read(bytes: &[u8]) -> Vec<Note<'_>> {
    let mut r = Reader(bytes);
    core::iter::from_fn(|| next(&mut r)).collect()
}

fn next<'a>(r: &mut Reader<'a>) -> Option<Note<'a>> {
    let code = r.octet()?;
    let mut number = || u32::try_from(r.number()?).ok();
    let (first, second, third) = (number()?, number()?, number()?);
    let (name, value) = (r.text().filter(|name| is_plain(name))?, constant::read(r.octets()?)?);
    Some(match code {
        0 => Note::Refers { node: first, slot: second, named: third },
        1 => Note::Derives { named: first, base: second },
        2 => Note::Label { node: first, name, number: value },
        3 => Note::Title { node: first, name },
        4 => Note::Vacant { node: first, key: value },
        _ => return None,
    })
}

fn is_plain(name: &str) -> bool {
    name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
}
