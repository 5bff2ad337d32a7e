//! What `asn1-schema` needs in order to read value notation. None of it is part of the API.

use alloc::vec::Vec;

use super::value::Value;
use crate::codec::{Context, Picked, RuleId, Step};
use crate::encoded::{FIELDS, Parts};
use crate::error::Error;
use crate::kept::{Any, Marks, Rest, UnknownAdditions, UnknownAlternative, UnknownItem};
use crate::options::Options;
use crate::spec::Items;

/// What one value may take.
#[derive(Debug)]
pub struct Limits {
    /// Levels.
    pub depth: usize,
    /// Bytes.
    pub memory: usize,
}

impl Limits {
    /// Those for a text of `len` bytes.
    #[must_use]
    pub fn of(options: &Options, len: usize) -> Self {
        Self { depth: options.max_depth as usize, memory: options.memory_for(len) }
    }
}

/// Where an `_encoded` stands.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum KeptKind {
    Open { bare: bool },
    Rest,
    Additions { known: u16 },
    Alternative,
    Item,
}

/// The fields of an `_encoded`.
#[derive(Default)]
#[allow(missing_debug_implementations)]
pub struct Encoded {
    parts: Parts,
    hex: Vec<u8>,
    seen: u16,
}

#[allow(clippy::missing_errors_doc)]
impl Encoded {
    fn see(&mut self, name: &str) -> Result<(), &'static str> {
        let index = FIELDS.iter().position(|field| *field == name);
        let index = index.filter(|index| self.seen >> index & 1 == 0);
        self.seen |= 1 << index.ok_or("expected the fields of `_encoded`, each once")?;
        Ok(())
    }

    /// Sets any field but `hex`.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), &'static str> {
        self.see(name)?;
        match (name, text) {
            ("constructed", "TRUE" | "FALSE") => self.parts.constructed = Some(text == "TRUE"),
            ("constructed", _) => return Err("expected TRUE or FALSE"),
            _ => self.parts.set(name, text)?,
        }
        Ok(())
    }

    /// Sets `hex`.
    pub fn set_hex(&mut self, octets: Vec<u8>) -> Result<(), &'static str> {
        (self.hex, self.parts.has_hex) = (octets, true);
        self.see("hex")
    }

    /// Checks the bytes as JER and XER do, with `depth` levels left.
    pub fn value(
        mut self,
        place: KeptKind,
        options: &Options,
        depth: usize,
    ) -> Result<Value<'static>, Error> {
        self.parts.depth = depth as u32;
        let cx = Context::new(options, RuleId::Unencoded, &[]);
        self.checked(&cx, place).map_err(|_| cx.take_error(""))
    }

    fn checked(self, cx: &Context<'_>, place: KeptKind) -> Step<Value<'static>> {
        let Self { parts, hex, .. } = self;
        Ok(match place {
            KeptKind::Open { bare } => {
                let rules = parts.any(cx, &hex, bare, false)?;
                Value::Any(Any { rules, marks: Marks::new(false, cx.keep_contents()), bytes: hex })
            }
            KeptKind::Rest => Value::Rest(Rest { kept: parts.rest(cx, &hex)?, bytes: Some(hex) }),
            KeptKind::Additions { known } => {
                let (additions, bitmap) = parts.additions(cx, &hex, known)?;
                let kept = Some((additions, [bitmap, hex].concat().into()));
                Value::UnknownAdditions(UnknownAdditions { kept })
            }
            KeptKind::Alternative => {
                let kept = parts.alternative(cx, &hex)?;
                Value::UnknownAlternative(UnknownAlternative { kept, bytes: hex.into() })
            }
            KeptKind::Item => match parts.item(cx, Items { extensible: true, ..Items::NONE })? {
                Picked::Unknown { number, indexed } => {
                    Value::UnknownItem(UnknownItem { number, indexed })
                }
                Picked::Known(_) => Value::Null,
            },
        })
    }
}
