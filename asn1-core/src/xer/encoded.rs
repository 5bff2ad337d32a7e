//! Bytes that were kept from binary rules, as the element `_encoded`.

use core::fmt::{self, Write};

use super::parser::{Parser, Start};
use crate::codec::Step;
use crate::encoded::{FIELDS, Field, Kept, Kind, NAME, Parts};

pub(super) fn write(out: &mut dyn Write, kept: Kept<'_>) -> fmt::Result {
    write!(out, "<{NAME}>")?;
    kept.fields(&mut |name, field| match field {
        Field::Word(word) => write!(out, "<{name}>{word}</{name}>"),
        Field::Number(number) => write!(out, "<{name}>{number}</{name}>"),
        Field::True => write!(out, "<{name}><true/></{name}>"),
        Field::Hex(_) if kept.has_no_hex() => write!(out, "<{name}/>"),
        Field::Hex(digits) | Field::Bits(digits) => write!(out, "<{name}>{digits}</{name}>"),
    })?;
    write!(out, "</{NAME}>")
}

impl Parser<'_, '_> {
    /// Reads the `_encoded` that has `tag`. Its `hex` is left in `octets`.
    pub(super) fn parts(&mut self, tag: Start, depth: u32) -> Step<Parts> {
        let (mut parts, mut seen) = (Parts { at: tag.at(), depth, ..Parts::default() }, 0);
        let outer = self.enter(tag);
        while let Some(tag) = self.peek()? {
            let index = FIELDS.iter().position(|name| *name == self.identifier(tag));
            let index = index.filter(|index| seen >> index & 1 == 0).ok_or_else(|| {
                self.refuse("expected the fields of `_encoded`, each once", tag.at())
            })?;
            seen |= 1 << index;
            let element = self.enter(tag);
            match FIELDS[index] {
                "hex" => parts.has_hex = self.hex().map(|()| true)?,
                "constructed" => parts.constructed = Some(self.boolean()?),
                name => {
                    let set = parts.set(name, str::from_utf8(self.token()?).unwrap_or_default());
                    set.map_err(|text| self.refuse(text, tag.at()))?;
                }
            }
            self.leave(element)?;
        }
        self.leave(outer).map(|()| parts)
    }

    /// Reads the next value if it is an `_encoded`.
    pub(super) fn encoded(&mut self, depth: u32) -> Step<Option<Parts>> {
        let at = self.pos;
        // A string may start with white space, and then have the element of a control character.
        let is_canonical = core::mem::take(&mut self.is_canonical);
        let next = self.peek_past_space();
        (self.pos, self.is_canonical) = (at, is_canonical);
        if next?.is_some_and(|tag| self.identifier(tag) == NAME)
            && let Some(tag) = self.peek()?
        {
            return self.parts(tag, depth).map(Some);
        }
        Ok(None)
    }

    /// The same only for a whole value. Any other kind is a part of the XML of one.
    pub(super) fn encoded_value(&mut self, depth: u32) -> Step<Option<Parts>> {
        let at = self.pos;
        let parts = self.encoded(depth)?.filter(|parts| parts.kind == Kind::Value);
        if parts.is_none() {
            self.pos = at;
        }
        Ok(parts)
    }
}
