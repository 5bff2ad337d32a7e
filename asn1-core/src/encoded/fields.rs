//! The fields that are written for each kind of kept bytes.

use core::fmt::{self, Display, Formatter, Write};
use core::ops::Range;

use crate::codec::{Additions, Alternative, Raw, Remainder, RuleId, Shortfall};
use crate::kept::UnknownItem;

pub(crate) const NAME: &str = "_encoded";

/// What a value has kept.
#[derive(Clone, Copy)]
pub(crate) enum Kept<'a> {
    /// A whole value.
    Value(Raw, &'a [u8]),
    /// The contents of a string, which end in so many unused bits.
    Contents(RuleId, u8, &'a [u8]),
    Rest(Remainder, &'a [u8]),
    Additions(Additions, &'a [u8]),
    Alternative(Alternative, &'a [u8]),
    Item(UnknownItem),
}

/// The value of one field. None has a character that needs an escape.
pub(crate) enum Field<'a> {
    Word(&'static str),
    Number(i64),
    True,
    Hex(&'a dyn Display),
    /// Zeros and ones.
    Bits(&'a dyn Display),
}

/// The octets that lie at these bits, in hex.
struct Hex<'a>(&'a [u8], Range<usize>);

impl Display for Hex<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(bytes, bits) = self;
        let octet = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let (mut octets, mut digits) = ([0; 64], [0; 128]);
        for start in bits.clone().step_by(8 * octets.len()) {
            let piece = &mut octets[..(bits.end - start).div_ceil(8).min(64)];
            for (own, index) in piece.iter_mut().zip(start / 8..) {
                let pair = u16::from_be_bytes([octet(index), octet(index + 1)]);
                *own = (pair << (start % 8) >> 8) as u8;
            }
            f.write_str(base16ct::upper::encode_str(piece, &mut digits).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

struct Bits<'a>(&'a [u8], Range<usize>);

impl Display for Bits<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_set = |bit: usize| self.0.get(bit / 8).is_some_and(|it| it << (bit % 8) >= 0x80);
        self.1.clone().try_for_each(|bit| f.write_char(if is_set(bit) { '1' } else { '0' }))
    }
}

impl Kept<'_> {
    #[cfg(feature = "jer")]
    pub(crate) fn rules(self) -> Option<RuleId> {
        match self {
            Self::Value(raw, _) => Some(raw.rules),
            Self::Contents(rules, ..) => Some(rules),
            Self::Rest(kept, _) => kept.rules,
            Self::Additions(kept, _) => Some(kept.rules),
            Self::Alternative(kept, _) => Some(kept.rules),
            Self::Item(_) => None,
        }
    }

    /// Whether the field `hex` is empty.
    #[cfg(feature = "xer")]
    pub(crate) fn has_no_hex(self) -> bool {
        matches!(
            self,
            Self::Value(_, [])
                | Self::Contents(.., [])
                | Self::Rest(_, [])
                | Self::Alternative(_, [])
        )
    }

    /// Gives `each` the name and the value of every field.
    pub(crate) fn fields(
        self,
        each: &mut dyn FnMut(&'static str, Field<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let (kind, rules, bytes) = match self {
            Self::Value(raw, bytes) => (None, Some(raw.rules), bytes),
            Self::Contents(rules, _, bytes) => (None, Some(rules), bytes),
            Self::Rest(kept, bytes) => (Some("rest"), kept.rules, bytes),
            Self::Additions(kept, bytes) => (Some("additions"), Some(kept.rules), bytes),
            Self::Alternative(kept, bytes) => (Some("alternative"), Some(kept.rules), bytes),
            Self::Item(UnknownItem { number, indexed }) => {
                each("kind", Field::Word("item"))?;
                return each(if indexed { "index" } else { "number" }, Field::Number(number));
            }
        };
        if let Some(kind) = kind {
            each("kind", Field::Word(kind))?;
        }
        if let Some(rules) = rules.and_then(super::name_of) {
            each("rules", Field::Word(rules))?;
        }
        let len = 8 * bytes.len();
        // Between the presence bits and the unknown additions lie the known ones.
        let bits = match self {
            Self::Additions(kept, _) => kept.tail as usize..len.saturating_sub(kept.trail()),
            _ => 0..len,
        };
        each("hex", Field::Hex(&Hex(bytes, bits)))?;
        match self {
            Self::Value(Raw { lead: lead @ 1.., .. }, _) => {
                each("lead", Field::Number(lead.into()))
            }
            Self::Contents(_, unused, _) => {
                each("bits", Field::Number(Shortfall::bit_len(bytes.len(), unused) as i64))
            }
            Self::Rest(kept, _) if kept.constructed => each("constructed", Field::True),
            Self::Rest(kept, _) if kept.extra_bits != 0 => {
                each("bits", Field::Number(kept.bit_len(bytes) as i64))
            }
            Self::Additions(kept @ Additions { count: 1.., .. }, _) => {
                let present = kept.lead()..kept.lead() + usize::from(kept.count);
                each("present", Field::Bits(&Bits(bytes, present)))
            }
            Self::Alternative(kept, _) if kept.rules.counts_bits() => {
                each("index", Field::Number(kept.index.into()))
            }
            _ => Ok(()),
        }
    }
}
