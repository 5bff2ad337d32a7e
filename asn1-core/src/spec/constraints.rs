//! What a back end is told about one use of a type.

use super::{Charset, Interval, Tag, Wide};

/// The ASN.1 type that a Rust value stands for, where attributes can change it or depend on it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Other,
    Null,
    Boolean,
    Integer,
    Real,
    /// An OCTET STRING, or a legacy character string held as bytes.
    Octets,
    Bits,
    Text,
    SequenceOf,
    SetOf,
    Open,
    /// An open type that is a whole message, and so has no length of its own.
    BareOpen,
}

/// The effective constraints of a type where it is used.
#[derive(Clone, Copy)]
pub struct Constraints<'a> {
    pub kind: Kind,
    pub charset: Charset,
    /// Whether `bounds` has an extension marker, so that any value or size is allowed.
    pub extensible: bool,
    pub named_bits: bool,
    /// Whether `alphabet` has an extension marker, which makes it void.
    pub alphabet_extensible: bool,
    /// Whether the Rust integer is signed, and so how a word is read.
    pub signed: bool,
    /// The bits of the Rust integer; 0 for `Integer`.
    pub width: u8,
    /// Whether `bounds` says more than the range of the Rust integer does.
    pub stated: bool,
    /// Whether `min` and `span` say all that `bounds` does.
    pub exact: bool,
    /// The least word that is both in `bounds` and in the Rust type.
    pub min: u64,
    /// How far above `min` the greatest such word lies.
    pub span: u64,
    /// The least and greatest value, or size, of the extension root.
    pub bounds: Interval,
    /// If not empty, the root is only those values of `bounds` that are in here.
    pub union: &'a [Interval],
    /// The permitted characters, sorted; empty for all of `charset`.
    pub alphabet: &'a [Interval],
    /// What `each(..)` says. Only the walk reads this, never a back end.
    pub element: Option<&'a Field<'a>>,
}

impl<'a> Constraints<'a> {
    pub const NONE: &'static Constraints<'static> = &Constraints::new(Kind::Other);
    pub const BARE_OPEN: &'static Constraints<'static> = &Constraints::new(Kind::BareOpen);

    /// A type of any size.
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            charset: if matches!(kind, Kind::Text) { Charset::Utf8 } else { Charset::Octets },
            extensible: false,
            named_bits: false,
            alphabet_extensible: false,
            signed: false,
            width: 64,
            stated: false,
            exact: false,
            min: 0,
            span: u64::MAX,
            bounds: Interval::SIZES,
            union: &[],
            alphabet: &[],
            element: None,
        }
    }

    /// An INTEGER held in a Rust integer of `width` bits, or with 0 in an `Integer`.
    pub const fn integer(width: u8, signed: bool, bounds: Interval) -> Self {
        Self { width, signed, ..Self::new(Kind::Integer) }.bounded(bounds)
    }

    /// The same with other bounds, and the word interval that follows from them.
    pub const fn bounded(mut self, bounds: Interval) -> Self {
        let width = if self.width == 0 || self.width > 64 { 64 } else { self.width };
        let words = bounds.intersect(Interval::of_integer(width, self.signed));
        let natural =
            Interval::of_integer(if self.width == 0 { 128 } else { self.width }, self.signed);
        self.stated = !(natural.lo.is(bounds.lo) && natural.hi.is(bounds.hi));
        self.bounds = bounds;
        self.exact = words.lo.is(bounds.lo) && words.hi.is(bounds.hi);
        self.min = words.lo.low() as u64;
        self.span = words.hi.minus(words.lo).low() as u64;
        self
    }

    /// The UNIVERSAL tag, for the kinds that an attribute can turn a type into.
    pub const fn universal_tag(&self) -> Option<Tag> {
        Some(match self.kind {
            Kind::Integer => Tag::INTEGER,
            Kind::Octets | Kind::Text => self.charset.tag(),
            Kind::Bits => Tag::BIT_STRING,
            Kind::SequenceOf => Tag::SEQUENCE,
            Kind::SetOf => Tag::SET,
            _ => return None,
        })
    }

    /// The quick test for a word or a size: true only for values in the root.
    ///
    /// Not for integers wider than 64 bits, whose bounds may lie wholly outside a word.
    #[inline(always)]
    pub const fn is_plainly_root(&self, word: u64) -> bool {
        word.wrapping_sub(self.min) <= self.span && self.union.is_empty()
    }

    /// Whether a value or size is in the extension root.
    #[inline]
    pub const fn is_root(&self, value: Wide) -> bool {
        self.bounds.contains(value)
            && (self.union.is_empty() || Interval::any_contains(self.union, value))
    }

    /// Whether a size is in the extension root.
    #[inline(always)]
    pub const fn is_root_size(&self, size: usize) -> bool {
        (size as u64).wrapping_sub(self.min) <= self.span
            && (self.union.is_empty()
                || Interval::any_contains(self.union, Wide::unsigned(size as u128)))
    }

    #[inline(always)]
    pub const fn permits_size(&self, size: usize) -> bool {
        self.extensible || self.is_root_size(size)
    }

    /// The least size in the root that is at least `size`: where named bits are padded to.
    #[inline]
    pub const fn least_size_from(&self, size: usize) -> Option<usize> {
        let size = self.bounds.lo.greatest(Wide::unsigned(size as u128));
        let mut least = if self.union.is_empty() { size } else { Wide::MAX };
        let mut i = 0;
        while i < self.union.len() {
            if size.le(self.union[i].hi) {
                least = least.least(size.greatest(self.union[i].lo));
            }
            i += 1;
        }
        let limit = self.bounds.hi.least(Wide::unsigned(usize::MAX as u128));
        if least.le(limit) { Some(least.low() as usize) } else { None }
    }

    /// The alphabet that is in force: empty if there is none, or if it has a marker.
    #[inline(always)]
    pub const fn closed_alphabet(&self) -> &'a [Interval] {
        if self.alphabet_extensible { &[] } else { self.alphabet }
    }

    /// Whether the Rust integer type can hold `value`.
    #[inline]
    pub const fn holds(&self, value: Wide) -> bool {
        self.width == 0 || Interval::of_integer(self.width, self.signed).contains(value)
    }
}

/// One use of a type: its tags and its constraints.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The explicit tag around the value, if any.
    pub outer: Tag,
    /// The value's own tag, or the implicit one that replaces it.
    pub tag: Tag,
    pub constraints: &'a Constraints<'a>,
}

impl Field<'_> {
    /// The field with its automatic tag `by` places later.
    #[inline(always)]
    pub const fn shifted(mut self, by: u32) -> Self {
        if self.outer.is_none() {
            self.tag = self.tag.shifted(by);
        } else {
            self.outer = self.outer.shifted(by);
        }
        self
    }

    /// The field as a whole message, where an open type needs no wrapper.
    #[inline(always)]
    pub const fn bare(mut self) -> Self {
        if matches!(self.constraints.kind, Kind::Open) {
            self.constraints = Constraints::BARE_OPEN;
        }
        self
    }
}
