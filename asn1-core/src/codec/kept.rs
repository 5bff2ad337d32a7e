//! Bytes that are kept as they were received, as they pass between a type and a back end.

use super::RuleId;

/// How the bytes of a `WithRaw` or an `Any` are to be read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Raw {
    pub rules: RuleId,
    /// Bits of the first octet that come before the value. Only `Aper` has any: its padding
    /// depends on where the value starts.
    pub lead: u8,
    /// Bits of the last octet that come after the value. Outside PER, only the contents of a BIT
    /// STRING have any.
    pub trail: u8,
}

impl Raw {
    pub const fn whole(rules: RuleId) -> Self {
        Self { rules, lead: 0, trail: 0 }
    }
}

/// How the bytes of an `UnknownAdditions` are to be read.
///
/// In BER they are the unknown elements, and only `rules` matters. In PER and OER they run from
/// the octet with the first unknown presence bit to the end of the last addition, so that they can
/// be borrowed: first `count` presence bits, then the known additions, then the unknown ones.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Additions {
    pub rules: RuleId,
    /// The bits before the first presence bit (high nibble), and after the end (low nibble).
    pub margins: u8,
    /// The presence bits beyond those of the additions that we know.
    pub count: u16,
    /// Where the first unknown addition starts, in bits.
    pub tail: u32,
}

impl Additions {
    /// Additions that are nothing but their bytes.
    pub const fn plain(rules: RuleId) -> Self {
        Self { rules, margins: 0, count: 0, tail: 0 }
    }

    pub const fn lead(self) -> usize {
        (self.margins >> 4) as usize
    }

    pub const fn trail(self) -> usize {
        (self.margins & 7) as usize
    }
}

/// What an `UnknownAlternative` needs beside its bytes.
///
/// In BER the bytes are the whole element. In OER they are the tag, the length and the contents.
/// In PER they are the contents of the open type, and `index` is its place among the additions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Alternative {
    pub rules: RuleId,
    pub index: u32,
}

/// How the bytes of a `Rest` are to be read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Remainder {
    /// `None` for plain octets, which any rules can send.
    pub rules: Option<RuleId>,
    /// Whether they are the contents of a constructed element, under an implicit tag in BER.
    pub constructed: bool,
    /// In PER, the length in bits less that of the bytes. If positive, the missing bits are zero.
    pub extra_bits: i8,
}

impl Remainder {
    pub const OCTETS: Self = Self { rules: None, constructed: false, extra_bits: 0 };

    pub const fn kept(rules: RuleId) -> Self {
        Self { rules: Some(rules), ..Self::OCTETS }
    }

    pub const fn bit_len(self, bytes: &[u8]) -> usize {
        bytes.len().saturating_mul(8).saturating_add_signed(self.extra_bits as isize)
    }
}
