//! What a back end is told about one use of a type.

use super::{Charset, Detail, Interval, Tag, Wide, XmlName};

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
    /// A TIME, whose settings are in `min`.
    Time,
    SequenceOf,
    SetOf,
    Open,
    /// An open type that is a whole message, and so has no length of its own.
    BareOpen,
    /// A `Lazy` of any other type. As a whole message it too is `BareOpen`, and takes all that is left.
    Lazy,
}

/// The constraints of a type where it is used.
///
/// The fields are PER's effective constraints (X.691 10.3). Nearly always those also say what is
/// valid and what OER sees; where they do not, `detail` does.
#[derive(Clone, Copy)]
pub struct Constraints<'a> {
    pub kind: Kind,
    pub charset: Charset,
    /// Whether `bounds` has an extension marker.
    pub extensible: bool,
    /// Whether OER sees `detail.oer`. Otherwise it sees `bounds`, unless they have a marker.
    pub oer_differs: bool,
    pub named_bits: bool,
    /// Whether a time has no fraction of a second.
    pub whole_seconds: bool,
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
    /// Gaps in the root, and all else that is rare. No quick test passes if there is one.
    pub detail: Option<&'a Detail<'a>>,
    /// The permitted characters, sorted; empty for all of `charset`.
    pub alphabet: &'a [Interval],
    /// What `each(..)` says. Only the walk reads this, never a back end.
    pub element: Option<&'a Field<'a>>,
    /// What `xml_name` calls this type, and `xml_item` its elements or its contents.
    pub xml_name: XmlName,
    pub xml_item: XmlName,
}

impl<'a> Constraints<'a> {
    pub const NONE: &'static Constraints<'static> = &Constraints::new(Kind::Other);
    pub const BARE_OPEN: &'static Constraints<'static> = &Constraints::new(Kind::BareOpen);

    /// Those of an open type. If `refused`, its bytes stand in for a value that did not decode.
    #[inline(always)]
    pub const fn open(bare: bool, refused: bool) -> &'static Constraints<'static> {
        const OPEN: Constraints<'static> = Constraints::new(Kind::Open);
        match (bare, refused) {
            (false, false) => &OPEN,
            (true, false) => Constraints::BARE_OPEN,
            (false, true) => &Constraints { extensible: true, ..OPEN },
            (true, true) => &Constraints { extensible: true, kind: Kind::BareOpen, ..OPEN },
        }
    }

    /// For an open type, whether these are the `refused` ones of [`Self::open`].
    #[inline(always)]
    pub const fn is_refused(&self) -> bool {
        self.extensible
    }

    /// A type of any size.
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            charset: if matches!(kind, Kind::Text) { Charset::Utf8 } else { Charset::Octets },
            extensible: false,
            oer_differs: false,
            named_bits: false,
            whole_seconds: false,
            alphabet_extensible: false,
            signed: false,
            width: 64,
            stated: false,
            exact: false,
            min: 0,
            span: u64::MAX,
            bounds: Interval::SIZES,
            detail: None,
            alphabet: &[],
            element: None,
            xml_name: XmlName::NONE,
            xml_item: XmlName::NONE,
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

    /// The settings of a TIME.
    pub const fn settings(&self) -> crate::types::iso::Settings {
        crate::types::iso::Settings(self.min)
    }

    /// Whether these say no more than [`Self::NONE`].
    pub const fn is_none(&self) -> bool {
        // A field that a type of this kind can set must be tested here.
        matches!(self, Self { kind: Kind::Other, detail: None, whole_seconds: false, .. })
            && self.xml_name.get().is_empty()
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

    #[inline(always)]
    pub const fn detail(&self) -> &'a Detail<'a> {
        match self.detail {
            Some(detail) => detail,
            None => Detail::NONE,
        }
    }

    /// The quick test for a word or a size: true only for valid values in the root.
    ///
    /// Not for integers wider than 64 bits, whose bounds may lie wholly outside a word.
    #[inline(always)]
    pub const fn is_plainly_root(&self, word: u64) -> bool {
        word.wrapping_sub(self.min) <= self.span && self.detail.is_none()
    }

    /// Whether a value or size is in the extension root.
    #[inline]
    pub const fn is_root(&self, value: Wide) -> bool {
        self.bounds.contains(value) && Interval::allow(self.detail().union, value)
    }

    /// The same for a word, in two's complement if `signed`.
    #[inline(always)]
    pub const fn is_root_word(&self, word: u64, signed: bool) -> bool {
        word.wrapping_sub(self.min) <= self.span
            && match self.detail {
                Some(detail) => Interval::allow(detail.union, Wide::from_word(word, signed)),
                None => true,
            }
    }

    /// Whether a size is in the extension root.
    #[inline(always)]
    pub const fn is_root_size(&self, size: usize) -> bool {
        self.is_root_word(size as u64, false)
    }

    /// The quick test for a marker behind which every value or size is valid.
    #[inline(always)]
    pub const fn permits_all(&self) -> bool {
        self.extensible && self.detail.is_none()
    }

    /// Whether a value or size is valid.
    #[inline]
    pub const fn permits(&self, value: Wide) -> bool {
        (self.extensible || self.is_root(value)) && Interval::allow(self.detail().within, value)
    }

    /// The same for a word, in two's complement if `signed`.
    #[inline(always)]
    pub const fn permits_word(&self, word: u64, signed: bool) -> bool {
        (self.extensible || word.wrapping_sub(self.min) <= self.span)
            && match self.detail {
                Some(detail) => detail.permits_word(word, signed, self.extensible),
                None => true,
            }
    }

    #[inline(always)]
    pub const fn permits_size(&self, size: usize) -> bool {
        self.permits_word(size as u64, false)
    }

    /// Every value, or every size.
    pub const fn all(&self) -> Interval {
        if matches!(self.kind, Kind::Integer) { Interval::ALL } else { Interval::SIZES }
    }

    /// An interval that holds every valid value or size.
    pub const fn limits(&self) -> Interval {
        if self.extensible { self.all().hull(self.detail().within) } else { self.bounds }
    }

    /// The effective value or size constraint of OER (X.696 8.2.7 and 8.2.8).
    #[inline(always)]
    pub const fn oer_bounds(&self) -> &Interval {
        match (self.oer_differs, self.extensible) {
            (true, _) => &self.detail().oer,
            (false, true) => &Interval::ALL,
            (false, false) => &self.bounds,
        }
    }

    /// Whether the bounds of OER hold the root and every valid value, as they must.
    pub const fn oer_holds_all(&self) -> bool {
        self.oer_bounds().covers(self.bounds) && self.oer_bounds().covers(self.limits())
    }

    /// Whether the size is fixed at `min` by a constraint without a marker, as OER and JER ask.
    #[inline(always)]
    pub const fn has_fixed_size(&self) -> bool {
        let Interval { lo, hi } = &self.detail().oer;
        self.exact && self.span == 0 && if self.oer_differs { lo.is(*hi) } else { !self.extensible }
    }

    /// Where named bits are padded to: the least size from `size` on that is in the root, or else
    /// that the parent of an extensible constraint has.
    #[inline]
    pub const fn least_size_from(&self, size: usize) -> Option<usize> {
        let Some(Detail { union, within, .. }) = self.detail else {
            return self.bounds.least_size_from(&[], size);
        };
        match self.bounds.least_size_from(union, size) {
            None if self.extensible && !within.is_empty() => {
                Interval::SIZES.least_size_from(within, size)
            }
            least => least,
        }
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
        if matches!(self.constraints.kind, Kind::Open | Kind::Lazy) {
            self.constraints = Constraints::BARE_OPEN;
        }
        self
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    #[test]
    fn what_is_rare_does_not_make_every_constraint_larger() {
        assert!(size_of::<super::Constraints<'_>>() <= 96 + 2 * size_of::<super::XmlName>());
    }
}
