//! The greatest length of any encoding of a type. This finds the pieces; back ends measure them.

use super::{Asn1Encode, Rules};
use crate::codec::{Extent, Piece, RuleId, greater};
use crate::spec::{
    Charset, Constraints, Field, Form, Interval, Kind, Layout, Role, Site, Structure, Table, Tag,
    Wide,
};
use crate::walk::{Encoding, layout};
use crate::{ber, oer, per};

/// A length that no encoding of a `T` in the binary rules `R` exceeds, for a buffer `[u8; N]`.
///
/// ```
/// use asn1_core::{Asn1Encode, Der, Oer, max_encoded_len};
///
/// #[derive(Asn1Encode)]
/// struct Reading<'a> {
///     sensor: u16,
///     #[asn1(string = ia5, size = 1..=8)]
///     site: &'a str,
/// }
///
/// let mut buffer = [0; max_encoded_len::<Oer, Reading>()];
/// assert_eq!(Reading { sensor: 7, site: "basement" }.encode_to_slice::<Oer>(&mut buffer)?, 11);
/// assert_eq!((buffer.len(), max_encoded_len::<Der, Reading>()), (11, 17));
/// # Ok::<(), asn1_core::Error>(())
/// ```
///
/// A value is bounded by a `range` or `size` without a marker, or by its Rust type: the width of
/// an integer, the length of an array, the capacity of a `heapless` collection. An `Oid`, an `Any`,
/// a `Rest`, a `WithRaw`, a `Lazy` and what an `unknown` member keeps are bounded by their storage
/// alone, which must then be an array or a `heapless::Vec`. An extensible type without an `unknown` member writes
/// only what it knows, so a newer peer's message can be longer than this.
///
/// A type that is not bounded is a compile error that names the member:
///
/// ```compile_fail,E0080
/// let _ = [0; asn1_core::max_encoded_len::<asn1_core::Der, (u8, String)>()];
/// ```
///
/// So is a recursive one, for which the compiler reports a cycle:
///
/// ```compile_fail,E0391
/// #[derive(asn1_core::Asn1Encode)]
/// struct Chain {
///     next: Option<Box<Chain>>,
/// }
///
/// let _ = [0; asn1_core::max_encoded_len::<asn1_core::Der, Chain>()];
/// ```
#[must_use]
pub const fn max_encoded_len<R: Rules, T: Asn1Encode + ?Sized>() -> usize {
    const {
        let bound = Bound { rules: R::ID, site: Site { owner: "", member: None } };
        bound.message(&layout::of::<Encoding, T>(), T::__SHAPE.standalone()) as usize
    }
}

const SIZE: &str = "give it a `size` with an upper bound and no marker, or a `heapless` type";
const RANGE: &str = "give it a `range` with both bounds and no marker, or a `heapless` storage";
const STORAGE: &str = "store its bytes in an array or a `heapless::Vec`";

/// The greatest size that both `c` and the Rust type allow.
const fn size_limit(c: &Constraints<'_>, capacity: Option<usize>) -> Option<usize> {
    let hi = c.limits().hi;
    match capacity {
        _ if !hi.le(Wide::unsigned(usize::MAX as u128)) => capacity,
        Some(capacity) if (capacity as u128) < hi.low() => Some(capacity),
        _ => Some(hi.low() as usize),
    }
}

/// The octets of `value` in two's complement.
const fn signed_octets(value: Wide) -> u128 {
    let magnitude = if value.is_negative() { !value.low() } else { value.low() };
    (128 - magnitude.leading_zeros() as u128) / 8 + 1
}

const fn integer(Interval { lo, hi }: Interval) -> Piece {
    let signed = greater(signed_octets(lo), signed_octets(hi));
    Piece::Integer { signed, unsigned: (hi.low() | 1).ilog2() as u128 / 8 + 1 }
}

#[derive(Clone, Copy)]
struct Bound {
    rules: RuleId,
    site: Site,
}

impl Bound {
    const fn measure(self, tag: Tag, c: &Constraints<'_>, piece: Piece) -> Extent {
        let extent = match self.rules.family() {
            RuleId::Ber => ber::extent(self.rules, tag, piece),
            RuleId::Oer => oer::extent(c, piece),
            RuleId::Aper => per::extent(true, c, piece),
            RuleId::Uper => per::extent(false, c, piece),
            _ => panic!("`max_encoded_len` is for the binary rules: use `encoded_len`"),
        };
        // This also keeps the arithmetic of the next level from overflowing.
        assert!(
            extent.len() <= isize::MAX as u128 && extent.len() < 1 << 56,
            "the greatest length is more than a buffer can have: give the type smaller sizes"
        );
        extent
    }

    const fn piece(self, piece: Piece) -> Extent {
        self.measure(Tag::NONE, Constraints::NONE, piece)
    }

    /// The octets of a whole message. In PER an empty one has one (X.691 11.1).
    const fn message(self, layout: &Layout, field: Field<'_>) -> u128 {
        greater(self.field(layout, field.bare()).len(), self.rules.counts_bits() as u128)
    }

    const fn explicit(self, outer: Tag, inner: Extent) -> Extent {
        if outer.is_none() {
            return inner;
        }
        self.measure(outer, Constraints::NONE, Piece::Explicit(inner))
    }

    const fn field(self, layout: &Layout, field: Field<'_>) -> Extent {
        self.explicit(field.outer, self.value(layout, field.tag, field.constraints))
    }

    const fn open(self, c: &Constraints<'_>, inner: Extent) -> Extent {
        if matches!(c.kind, Kind::BareOpen) { inner } else { self.piece(Piece::Open(inner)) }
    }

    const fn stored(self, storage: &Layout) -> u128 {
        self.site.need(storage.capacity(), STORAGE)
    }

    const fn value(mut self, layout: &Layout, tag: Tag, c: &Constraints<'_>) -> Extent {
        if let Some(inner) = layout.wraps {
            return self.explicit(tag, self.value(&Layout { wraps: None, ..*layout }, inner, c));
        }
        if !layout.name.is_empty() && (self.site.member.is_none() || !layout.tables.is_empty()) {
            self.site = Site { owner: layout.name, member: None };
        }
        let piece = match (layout.structure, layout.tables, layout.parts) {
            (Structure::Same, _, [part]) | (Structure::Derived, [], [part]) => {
                return self.value(part, tag, c);
            }
            (Structure::Derived, [table, ..], parts) => match table.head.form {
                Form::Sequence | Form::Set => self.sequence(table, parts, 0),
                Form::Choice | Form::Open => return self.variants(layout, c),
            },
            (Structure::Lazy, _, [storage])
                if !matches!(layout.field.constraints.kind, Kind::Open) =>
            {
                // In aligned PER its padding may grow.
                let moved = self.rules.is_aligned() as u128;
                Piece::Raw(self.stored(storage) + moved)
            }
            (Structure::Lazy, _, [storage])
                if !tag.is_none() && !self.rules.frames_open_types() =>
            {
                Piece::Raw(self.stored(storage))
            }
            (Structure::Any | Structure::Lazy, _, [storage]) => {
                return self.open(c, Extent::octets(self.stored(storage)));
            }
            (Structure::Rest, _, [storage]) => return self.remainder(tag, self.stored(storage)),
            (Structure::WithRaw, _, [storage, value]) => {
                let raw = self.measure(tag, c, Piece::Raw(self.stored(storage)));
                // Where the kept bytes cannot be moved, the value is written in their place.
                let framed = matches!(c.kind, Kind::Open | Kind::BareOpen);
                let rewritten =
                    self.rules.counts_bits() || (framed && self.rules.frames_open_types());
                return if rewritten { raw.or(self.value(value, tag, c)) } else { raw };
            }
            (Structure::Word | Structure::List(_), ..) if matches!(c.kind, Kind::Bits) => {
                Piece::Bits(c.min as u128)
            }
            (Structure::List(capacity), ..) if matches!(c.kind, Kind::Text) => {
                let width = if let Some(width) = c.charset.multiplier() { width } else { 1 };
                let capacity =
                    if let Some(octets) = capacity { Some(octets / width) } else { None };
                self.simple(&Layout { structure: Structure::Text(capacity), ..*layout }, c)
            }
            (Structure::List(capacity), _, [element]) => self.list(element, c, capacity),
            (Structure::Containing, _, [contained]) => self.containing(contained, c),
            _ => self.simple(layout, c),
        };
        self.measure(tag, c, piece)
    }

    /// A `Rest` that stores so many `octets`.
    const fn remainder(self, tag: Tag, octets: u128) -> Extent {
        if tag.is_none() {
            // In PER up to seven zero bits are not stored.
            return Extent::octets(octets + self.rules.counts_bits() as u128);
        }
        let string = self.measure(tag, Constraints::NONE, Piece::String { size: octets, octets });
        string.or(self.explicit(tag, Extent::octets(octets)))
    }

    const fn simple(self, layout: &Layout, c: &Constraints<'_>) -> Piece {
        let storage = if let [storage] = layout.parts { storage } else { &Layout::NOTHING };
        match layout.structure {
            Structure::Boolean => Piece::Boolean,
            Structure::Word => {
                let held = Interval::of_integer(c.width, c.signed);
                integer(held.intersect(c.limits()))
            }
            Structure::Integer | Structure::Unsigned
                if c.limits().lo.is_finite() && c.limits().hi.is_finite() =>
            {
                integer(c.limits())
            }
            Structure::Integer | Structure::Unsigned => {
                let octets = greater(self.site.need(storage.capacity(), RANGE), 1);
                let sign = matches!(layout.structure, Structure::Unsigned) as u128;
                Piece::Integer { signed: octets + sign, unsigned: octets }
            }
            Structure::Real if c.width == 0 => {
                Piece::Contents(self.site.need(None, "hold it as an `f64` or an `f32`"))
            }
            // A first octet, the sign, the digits, `.E` and the exponent with its sign.
            Structure::Real if matches!(c.detail().real, crate::spec::RealForm::Decimal(_)) => {
                Piece::Contents(if c.width == 32 { 16 } else { 25 })
            }
            // A first octet, two of exponent, and the mantissa.
            Structure::Real => Piece::Contents(if c.width == 32 { 6 } else { 10 }),
            Structure::Time(utc, any) => {
                Piece::Contents(if self.rules.demands_utc() { utc } else { any } as u128)
            }
            Structure::Oid => Piece::Contents(self.stored(storage)),
            Structure::Derived | Structure::OpenItems => {
                let (items, unknown) =
                    (layout.items, matches!(layout.structure, Structure::OpenItems));
                let (mut octets, mut i) = (if unknown { 8 } else { 1 }, 0);
                while i < items.items.len() {
                    let number = Wide::signed(items.items[i].value as i128);
                    octets = greater(octets, signed_octets(number));
                    i += 1;
                }
                Piece::Item { items, octets, unknown }
            }
            Structure::BitString | Structure::Flags(_) => {
                let capacity = match (layout.structure, storage.capacity()) {
                    (Structure::Flags(named), Some(octets)) if octets < named.len() => {
                        Some(named.len() * 8)
                    }
                    (_, Some(octets)) => octets.checked_mul(8),
                    _ => None,
                };
                let len = self.site.need(size_limit(c, capacity), SIZE);
                // Named bits are padded to a size that the constraint allows.
                let padded = c.least_size_from(len as usize);
                Piece::Bits(if let Some(size) = padded { size as u128 } else { len })
            }
            Structure::Text(capacity) => {
                let size = self.site.need(size_limit(c, capacity), SIZE);
                let octets = match (c.charset.transcoded_width(), c.charset, capacity) {
                    (Some(width), ..) => size * width as u128,
                    (_, Charset::Octets, _) => size,
                    _ if c.charset.multiplier().is_some() => size,
                    (.., Some(capacity)) if (capacity as u128) < 4 * size => capacity as u128,
                    _ => 4 * size,
                };
                Piece::String { size, octets }
            }
            _ => Piece::Null,
        }
    }

    const fn list(self, element: &Layout, c: &Constraints<'_>, capacity: Option<usize>) -> Piece {
        let count = self.site.need(size_limit(c, capacity), SIZE);
        if matches!(c.kind, Kind::Octets) {
            return Piece::String { size: count, octets: count };
        }
        let field = if let Some(field) = c.element { *field } else { element.field };
        Piece::List { count, elements: self.field(element, field).times(count) }
    }

    const fn containing(self, contained: &Layout, c: &Constraints<'_>) -> Piece {
        let bits = matches!(c.kind, Kind::Bits);
        let field = if let Some(field) = c.element { *field } else { contained.field };
        let size = match size_limit(c, None) {
            Some(size) => size as u128,
            None => self.message(contained, field) * if bits { 8 } else { 1 },
        };
        if bits { Piece::Bits(size) } else { Piece::String { size, octets: size } }
    }

    const fn at(mut self, table: &Table, index: usize) -> Self {
        self.site.member = Some((table.names, index));
        self
    }

    /// The members of `table`, whose automatic tags are `shift` places later.
    const fn sequence(self, table: &Table, parts: &[Layout], shift: u32) -> Piece {
        let (mut root, mut additions, mut kept) = (Extent::EMPTY, Extent::EMPTY, 0);
        let mut position = 0;
        while position < table.entries.len() {
            let index = table.step(position, false);
            let (entry, part, at) = (
                &table.entries[index],
                Layout::of_entry(table, parts, index),
                self.at(table, index),
            );
            let field = entry.field().shifted(shift);
            match entry.member.role {
                Role::Root => root = root.then(at.field(part, field)),
                Role::Addition => {
                    additions = additions.then(at.piece(Piece::Open(at.field(part, field))));
                }
                Role::Group => {
                    let group = at.group(part, entry.member.tag);
                    additions = additions.then(at.piece(Piece::Open(group)));
                }
                Role::UnknownAdditions => kept = at.stored(part),
                Role::Phantom => {}
            }
            position += 1;
        }
        Piece::Sequence { head: table.head, root, additions, kept }
    }

    /// The struct in `option`, whose first automatic tag is `first`.
    const fn group(mut self, option: &Layout, first: Tag) -> Extent {
        let (group, table) = (&option.parts[0], &option.tables[0]);
        self.site.owner = group.name;
        let shift = if table.head.automatic { first.number() } else { 0 };
        match self.sequence(table, group.parts, shift) {
            Piece::Sequence { head, root, .. } => self.piece(Piece::Group { head, members: root }),
            _ => unreachable!(),
        }
    }

    /// The greatest variant of a CHOICE or an open type.
    const fn variants(self, layout: &Layout, c: &Constraints<'_>) -> Extent {
        let table = &layout.tables[0];
        let (head, open) = (table.head, matches!(table.head.form, Form::Open));
        let (unknown, mut later) = layout.parts.split_at(table.entries.len()).1.split_at(1);
        let mut most = match &unknown[0] {
            Layout { structure: Structure::Nothing, .. } => Extent::EMPTY,
            any if open => self.value(any, Tag::NONE, c),
            storage => self.piece(Piece::UnknownAlternative(self.stored(storage))),
        };
        let (mut index, mut sequences) = (0, 0);
        while index < table.entries.len() {
            let (member, field) = (table.entries[index].member, table.entries[index].field());
            let (part, at) = (&layout.parts[index], self.at(table, index));
            let mut value = if matches!(part.structure, Structure::Variant) {
                sequences += 1;
                let (own, parts);
                own = &layout.tables[sequences];
                (parts, later) = later.split_at(Layout::count(own, later));
                let sequence = at.measure(field.tag, field.constraints, at.sequence(own, parts, 0));
                at.explicit(field.outer, sequence)
            } else {
                at.field(part, field)
            };
            if open || member.is_addition() {
                value = self.open(c, value);
            }
            most = most.or(if open {
                value
            } else {
                self.piece(Piece::Alternative { head, member, value })
            });
            index += 1;
        }
        most
    }
}
