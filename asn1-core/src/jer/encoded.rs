//! Bytes that were kept from binary rules, as the member `_encoded`.

use core::fmt::{self, Write};

use super::parser::Parser;
use crate::codec::Step;
use crate::encoded::{self, Field, Kept, Kind, NAME, Parts};

const NAMES: [&str; 9] =
    ["kind", "rules", "hex", "lead", "bits", "index", "number", "constructed", "present"];
const FIELDS: &str = "expected an object with the fields of `_encoded`, each once";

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
        self.record(NAMES, FIELDS, |parser, index| {
            let at = parser.pos;
            let mut number = |field: &mut Option<i64>| {
                *field = parser.digits()?.parse().ok();
                Ok(field.is_none().then_some("the number is too large"))
            };
            let fault = match NAMES[index] {
                "lead" => number(&mut parts.lead)?,
                "bits" => number(&mut parts.bits)?,
                "index" => number(&mut parts.index)?,
                "number" => number(&mut parts.number)?,
                "kind" => {
                    let kind = parser.with_str(Kind::named)?;
                    parts.kind = kind.unwrap_or_default();
                    kind.is_none().then_some("expected rest, additions, alternative or item")
                }
                "rules" => {
                    parts.rules = parser.with_str(encoded::rules_named)?;
                    parts.rules.is_none().then_some("expected the name of rules, such as DER")
                }
                "hex" => {
                    parts.has_hex = true;
                    parser.hex().map(|()| None)?
                }
                "constructed" => {
                    parts.constructed = Some(parser.boolean()?);
                    None
                }
                _ => {
                    let bit = |digit: char| digit.to_digit(2).map(|bit| bit == 1);
                    parts.present = parser.with_str(|bits| bits.chars().map(bit).collect())?;
                    parts.present.is_none().then_some("expected zeros and ones")
                }
            };
            fault.map_or(Ok(()), |text| Err(parser.refuse(text, at)))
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
