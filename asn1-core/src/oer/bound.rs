//! The greatest length of each piece in OER.

use super::integer::Format;
use super::sequence::preamble_bits;
use super::{choice, length, real, string};
use crate::codec::{Extent, Piece};
use crate::spec::{Constraints, Items, Tag, Untagged};

/// `len` octets after their length determinant.
const fn counted(len: u128) -> u128 {
    len + 1 + if len < 0x80 { 0 } else { length::octets_for(len as usize) as u128 }
}

const fn is_short(items: Items<'_>) -> bool {
    let mut i = 0;
    while i < items.items.len() && matches!(items.items[i].value, 0..0x80) {
        i += 1;
    }
    i == items.items.len()
}

pub(crate) const fn extent(c: &Constraints<'_>, piece: Piece) -> Extent {
    Extent::octets(match (piece, string::fixed_octets(c)) {
        (Piece::Boolean, _) => 1,
        (Piece::Null, _) => 0,
        (Piece::Integer { signed, unsigned }, _) => match Format::of(c) {
            Format { octets: 0, signed: true } => counted(signed),
            Format { octets: 0, .. } => counted(unsigned),
            Format { octets, .. } => octets as u128,
        },
        (Piece::Item { items, unknown: false, .. }, _) if is_short(items) => 1,
        (Piece::Item { octets, .. }, _) => 1 + octets,
        (Piece::String { .. } | Piece::Bits(_), Some(octets)) => octets as u128,
        (Piece::String { octets, .. } | Piece::Contents(octets), _) => match real::octets(c) {
            Some(octets) => octets as u128,
            None => counted(octets),
        },
        (Piece::Bits(len), _) => counted(1 + len.div_ceil(8)),
        (Piece::List { count, elements }, _) => {
            counted(length::octets_for(count as usize) as u128) + elements.len()
        }
        (Piece::Explicit(inner), _) => inner.len(),
        (Piece::Open(inner), _) => counted(inner.len()),
        (Piece::Raw(octets) | Piece::UnknownAlternative(octets), _) => octets,
        (Piece::Sequence { head, root, additions, kept }, _) => {
            // The kept octets hold the unknown presence bits as well as the unknown additions.
            let bitmap = (head.additions as u128).div_ceil(8) + kept;
            let extension = if bitmap > 0 { counted(1 + bitmap) + additions.len() } else { 0 };
            preamble_bits(head).div_ceil(8) as u128 + root.len() + extension
        }
        (Piece::Group { head, members }, _) => {
            preamble_bits(head).div_ceil(8) as u128 + members.len()
        }
        (Piece::Alternative { member, value, .. }, _) => {
            let tagged = matches!(member.untagged, Untagged::No);
            let tag = if tagged { member.tag } else { Tag::context(u32::MAX) };
            choice::octets_for(tag) as u128 + value.len()
        }
    })
}
