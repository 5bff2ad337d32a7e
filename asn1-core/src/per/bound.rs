//! The greatest length of each piece in aligned and unaligned PER.

use crate::codec::{Extent, Piece, greater};
use crate::spec::{Charset, Constraints, Interval, Wide};

const fn bits_for(span: u128) -> u128 {
    (128 - span.leading_zeros()) as u128
}

const fn marker(extensible: bool) -> Extent {
    Extent::bits(extensible as u128)
}

/// The bits of a character in unaligned PER (X.691 30.5.2).
const fn character_bits(c: &Constraints<'_>) -> u128 {
    let alphabet = c.closed_alphabet();
    let (mut count, mut i) = (0, 0);
    while i < alphabet.len() {
        count += alphabet[i].hi.low() - alphabet[i].lo.low() + 1;
        i += 1;
    }
    match c.charset {
        _ if count > 0 => bits_for(count - 1),
        Charset::Numeric => 4,
        Charset::Bmp => 16,
        Charset::Universal => 32,
        _ => 7,
    }
}

#[derive(Clone, Copy)]
struct Variant {
    aligned: bool,
}

impl Variant {
    const fn padding(self) -> Extent {
        if self.aligned { Extent::PADDING } else { Extent::EMPTY }
    }

    /// A constrained whole number of `bits` bits, whose range is 256 if `full` (X.691 11.5).
    const fn number(self, bits: u128, full: bool) -> Extent {
        let octets = Extent::PADDING.then(Extent::octets(bits.div_ceil(8)));
        match bits {
            _ if !self.aligned || (bits <= 8 && !full) => Extent::bits(bits),
            ..=16 => octets,
            _ => Extent::bits(bits_for(bits.div_ceil(8) - 1)).then(octets),
        }
    }

    const fn up_to(self, span: u128) -> Extent {
        self.number(bits_for(span), span == 255)
    }

    /// The determinants of an unconstrained length (X.691 11.9). A fragment's may need padding.
    const fn length(self, count: u128) -> Extent {
        self.padding().then(Extent::octets(match count {
            ..128 => 1,
            128..16384 => 2,
            _ => 2 + (count / 65536 + 1) * (1 + self.aligned as u128),
        }))
    }

    const fn counted(self, octets: u128) -> Extent {
        self.length(octets).then(Extent::octets(octets))
    }

    /// A normally small number (X.691 11.6).
    const fn small(self, number: u128) -> Extent {
        let long = Extent::bits(1).then(self.counted(bits_for(number).div_ceil(8)));
        if number < 64 { Extent::bits(7) } else { long }
    }

    /// The length of a string or list of at most `size` units.
    const fn size(self, c: &Constraints<'_>, size: u128) -> Extent {
        let constrained = c.bounds.hi.le(Wide::unsigned(65535));
        let root = if constrained { self.up_to(c.span as u128) } else { self.length(size) };
        if c.extensible { Extent::bits(1).then(root.or(self.length(size))) } else { root }
    }

    const fn string(self, c: &Constraints<'_>, size: u128, unit: u128) -> Extent {
        let short = !c.extensible && c.span == 0 && size * unit <= 16;
        let padding = if short { Extent::EMPTY } else { self.padding() };
        self.size(c, size).then(padding).then(Extent::bits(size * unit))
    }

    const fn integer(self, c: &Constraints<'_>, signed: u128, unsigned: u128) -> Extent {
        let Interval { lo, hi } = c.bounds;
        let root = if lo.is_finite() && hi.is_finite() {
            let span = hi.minus(lo);
            let fits = span.is(Wide::unsigned(span.low()));
            if fits { self.up_to(span.low()) } else { self.number(129, false) }
        } else if !lo.is_finite() {
            self.counted(signed)
        } else if lo.is_negative() {
            self.counted(greater(signed, bits_for(!lo.low()) / 8 + 1))
        } else {
            self.counted(unsigned)
        };
        if c.extensible { Extent::bits(1).then(root.or(self.counted(signed))) } else { root }
    }
}

pub(crate) const fn extent(aligned: bool, c: &Constraints<'_>, piece: Piece) -> Extent {
    let per = Variant { aligned };
    match piece {
        Piece::Boolean => Extent::bits(1),
        Piece::Null => Extent::EMPTY,
        Piece::Integer { signed, unsigned } => per.integer(c, signed, unsigned),
        Piece::Item { items, unknown, .. } => {
            let root = per.up_to((items.roots as u128).saturating_sub(1));
            marker(items.extensible).then(match items.items.len() - items.roots as usize {
                _ if unknown => root.or(per.small(u64::MAX as u128)),
                0 => root,
                additions => root.or(per.small(additions as u128 - 1)),
            })
        }
        Piece::String { size, .. } if matches!(c.charset, Charset::Octets) => {
            per.string(c, size, 8)
        }
        Piece::String { size, .. } if c.charset.multiplier().is_some() => {
            let bits = character_bits(c);
            per.string(c, size, if aligned { bits.next_power_of_two() } else { bits })
        }
        Piece::String { octets, .. } | Piece::Contents(octets) => per.counted(octets),
        Piece::Bits(len) => per.string(c, len, 1),
        Piece::List { count, elements } => per.size(c, count).then(elements),
        Piece::Explicit(inner) => inner,
        Piece::Open(inner) => per.counted(greater(inner.len(), 1)),
        Piece::Raw(octets) => Extent::octets(octets),
        Piece::Sequence { head, root, additions, kept } => {
            let preamble = Extent::bits(head.extensible as u128 + head.optionals as u128);
            // The kept octets hold the unknown presence bits as well as the unknown additions.
            let count = head.additions as u128 + 8 * kept;
            let length = match count {
                0 => return preamble.then(root),
                1..=64 => Extent::bits(7),
                _ => Extent::bits(1).then(per.length(count)),
            };
            let unknown = if kept > 0 { per.padding() } else { Extent::EMPTY };
            preamble.then(root).then(length).then(Extent::bits(count)).then(additions).then(unknown)
        }
        Piece::Group { head, members } => Extent::bits(head.optionals as u128).then(members),
        Piece::Alternative { member, value, .. } if member.is_addition() => {
            Extent::bits(1).then(per.small(member.slot as u128)).then(value)
        }
        Piece::Alternative { head, value, .. } => {
            marker(head.extensible).then(per.up_to(head.roots as u128 - 1)).then(value)
        }
        Piece::UnknownAlternative(octets) => {
            Extent::bits(1).then(per.small(u32::MAX as u128)).then(per.counted(greater(octets, 1)))
        }
    }
}
