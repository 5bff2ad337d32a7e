//! The greatest length of each piece in BER, DER and CER, as this encoder writes them.

use super::header::{extra_length_octets, identifier};
use super::segment::SEGMENT;
use crate::codec::{Extent, Piece, RuleId};
use crate::spec::Tag;

const fn definite(tag: Tag, len: u128) -> u128 {
    let extra = if len < 0x80 { 0 } else { extra_length_octets(len as usize) };
    (identifier(tag, false).1 + 1 + extra) as u128 + len
}

const fn constructed(rules: RuleId, tag: Tag, len: u128) -> u128 {
    if matches!(rules, RuleId::Cer) { definite(tag, 0) + len + 2 } else { definite(tag, len) }
}

/// A string of `len` octets, each of whose segments starts with `lead` more (X.690 9.2).
const fn string(rules: RuleId, tag: Tag, lead: u128, len: u128) -> u128 {
    if !matches!(rules, RuleId::Cer) || lead + len <= SEGMENT as u128 {
        return definite(tag, lead + len);
    }
    constructed(rules, tag, len + len.div_ceil(SEGMENT as u128 - lead) * (4 + lead))
}

pub(crate) const fn extent(rules: RuleId, tag: Tag, piece: Piece) -> Extent {
    Extent::octets(match piece {
        Piece::Boolean => definite(tag, 1),
        Piece::Null => definite(tag, 0),
        Piece::Integer { signed: octets, .. }
        | Piece::Item { octets, .. }
        | Piece::Contents(octets) => definite(tag, octets),
        Piece::String { octets, .. } => string(rules, tag, 0, octets),
        Piece::Bits(len) => string(rules, tag, 1, len.div_ceil(8)),
        Piece::List { elements: inner, .. } | Piece::Explicit(inner) => {
            constructed(rules, tag, inner.len())
        }
        Piece::Sequence { root, additions, kept, .. } => {
            constructed(rules, tag, root.len() + additions.len() + kept)
        }
        Piece::Open(inner)
        | Piece::Group { members: inner, .. }
        | Piece::Alternative { value: inner, .. } => inner.len(),
        // An implicit tag takes the place of one that has at least an octet.
        Piece::Raw(octets) => octets + identifier(tag, false).1 as u128 - 1,
        Piece::UnknownAlternative(octets) => octets,
    })
}
