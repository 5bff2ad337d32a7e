//! Bytes that were kept from binary rules, as the member `_encoded`.

use core::fmt::{self, Write};

use super::parser::Parser;
use crate::codec::Step;
use crate::encoded::{FIELDS, Field, Kept, Kind, NAME, Parts};

const EACH_ONCE: &str = "expected an object with the fields of `_encoded`, each once";

const ALONE: &str = "no other member can stand beside this `_encoded`";

/// Writes the member, without the braces of the object that has it.
pub(super) fn write(out: &mut dyn Write, kept: Kept<'_>) -> fmt::Result {
    let mut before = '{';
    write!(out, "\"{NAME}\":")?;
    kept.fields(&mut |name, field| {
        write!(out, "{}\"{name}\":", core::mem::replace(&mut before, ','))?;
        match field {
            Field::Word(word) => write!(out, "\"{word}\""),
            Field::Number(number) => write!(out, "{number}"),
            Field::True => out.write_str("true"),
            Field::Hex(digits) | Field::Bits(digits) => write!(out, "\"{digits}\""),
        }
    })?;
    out.write_char('}')
}

impl Parser<'_, '_> {
    /// Reads the value of `_encoded`, in an item that starts `at`. Its `hex` is left in the buffer
    /// for octets.
    pub(super) fn parts(&mut self, at: usize, depth: u32) -> Step<Parts> {
        let mut parts = Parts { at, depth, ..Parts::default() };
        self.record(FIELDS, EACH_ONCE, |parser, index| {
            let at = parser.pos;
            let set = match FIELDS[index] {
                "hex" => return parser.hex().map(|()| parts.has_hex = true),
                "constructed" => return parser.boolean().map(|it| parts.constructed = Some(it)),
                name @ ("kind" | "rules" | "present") => {
                    parser.with_str(|text| parts.set(name, text))?
                }
                name => parts.set(name, parser.digits()?),
            };
            set.map_err(|text| parser.refuse(text, at))
        })?;
        Ok(parts)
    }

    /// Reads the next value if it is an object with just `_encoded`.
    pub(super) fn encoded(&mut self, depth: u32) -> Step<Option<Parts>> {
        let at = self.pos;
        if !self.enter(NAME)? {
            return Ok(None);
        }
        let parts = self.parts(at, depth)?;
        self.leave(ALONE).map(|()| Some(parts))
    }

    /// The same only for a whole value. Any other kind is a part of the JSON of one.
    pub(super) fn encoded_value(&mut self, depth: u32) -> Step<Option<Parts>> {
        let at = self.pos;
        if self.enter(NAME)?
            && let parts @ Parts { kind: Kind::Value, .. } = self.parts(at, depth)?
        {
            return self.leave(ALONE).map(|()| Some(parts));
        }
        self.pos = at;
        Ok(None)
    }
}
