//! The most room that a part of a message can take, and the parts that each back end measures.

use crate::spec::{Head, Items, Member};

/// An upper bound on where an encoding ends, given where it starts.
///
/// Keeping the first padding apart makes a run of aligned fields pay for it once.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The bits, fewer than eight, before the first padding to an octet, if there is any.
    lead: Option<u128>,
    /// The bits after that.
    bits: u128,
}

impl Extent {
    pub const EMPTY: Self = Self::bits(0);
    pub const PADDING: Self = Self { lead: Some(0), bits: 0 };

    pub const fn bits(bits: u128) -> Self {
        Self { lead: None, bits }
    }

    pub const fn octets(octets: u128) -> Self {
        Self::bits(octets * 8)
    }

    /// This and then `next`.
    pub const fn then(self, next: Self) -> Self {
        match (self.lead, next.lead) {
            (lead, None) => Self { lead, bits: self.bits + next.bits },
            (None, Some(lead)) => {
                let before = self.bits + lead;
                Self { lead: Some(before % 8), bits: before / 8 * 8 + next.bits }
            }
            (lead, Some(between)) => {
                Self { lead, bits: (self.bits + between).next_multiple_of(8) + next.bits }
            }
        }
    }

    /// Either this or `other`.
    pub const fn or(self, other: Self) -> Self {
        let lead = match (self.lead, other.lead) {
            (Some(ours), Some(theirs)) => Some(greater(ours, theirs)),
            (None, lead) | (lead, None) => lead,
        };
        Self { lead, bits: greater(self.bits, other.bits) }
    }

    pub const fn times(self, count: u128) -> Self {
        match self.lead {
            Some(lead) if count > 0 => Self {
                bits: (self.bits + lead).next_multiple_of(8) * (count - 1) + self.bits,
                ..self
            },
            _ => Self::bits(self.bits * count),
        }
    }

    /// The octets that it takes if it starts at an octet.
    pub const fn len(self) -> u128 {
        self.bits.div_ceil(8) + matches!(self.lead, Some(1..)) as u128
    }
}

pub const fn greater(a: u128, b: u128) -> u128 {
    if a < b { b } else { a }
}

/// One step of an encoding, at its greatest, with the extent of what is inside it.
#[derive(Clone, Copy)]
pub enum Piece {
    Boolean,
    Null,
    /// The octets of the value in two's complement, and of one that is not negative without a sign.
    Integer {
        signed: u128,
        unsigned: u128,
    },
    /// The octets of the widest number, and whether an item can be an unknown one.
    Item {
        items: Items<'static>,
        octets: u128,
        unknown: bool,
    },
    /// So many octets that no constraint applies to: an OID, a REAL or a time.
    Contents(u128),
    /// An OCTET STRING or a character string: its size, and its octets in BER.
    String {
        size: u128,
        octets: u128,
    },
    Bits(u128),
    List {
        count: u128,
        elements: Extent,
    },
    Explicit(Extent),
    /// An open type or an addition around its value.
    Open(Extent),
    /// So many octets that were kept as they came, with their own tag.
    Raw(u128),
    /// `additions` are each an [`Piece::Open`], and `kept` is the capacity for unknown ones.
    Sequence {
        head: Head,
        root: Extent,
        additions: Extent,
        kept: u128,
    },
    Group {
        head: Head,
        members: Extent,
    },
    /// If it is an addition, `value` is an [`Piece::Open`].
    Alternative {
        head: Head,
        member: Member,
        value: Extent,
    },
    UnknownAlternative(u128),
}
