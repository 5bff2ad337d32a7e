//! Tags, and the sets of tags with which an untagged type can start.

use core::fmt;

use super::table::Table;

/// A class and a number, ordered canonically (X.680 8.6).
///
/// The low byte caches the first BER identifier octet, without its constructed bit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Tag(u64);

impl Tag {
    /// No tag: an untagged CHOICE, an open type, or a field without an explicit wrapper.
    pub const NONE: Self = Self(0);
    pub const BOOLEAN: Self = Self::universal(1);
    pub const INTEGER: Self = Self::universal(2);
    pub const BIT_STRING: Self = Self::universal(3);
    pub const OCTET_STRING: Self = Self::universal(4);
    pub const NULL: Self = Self::universal(5);
    pub const OID: Self = Self::universal(6);
    pub const REAL: Self = Self::universal(9);
    pub const ENUMERATED: Self = Self::universal(10);
    pub const RELATIVE_OID: Self = Self::universal(13);
    pub const SEQUENCE: Self = Self::universal(16);
    pub const SET: Self = Self::universal(17);
    pub const UTC_TIME: Self = Self::universal(23);
    pub const GENERALIZED_TIME: Self = Self::universal(24);

    /// `class` is 0 to 3: universal, application, context-specific, private.
    #[inline]
    pub const fn new(class: u8, number: u32) -> Self {
        let class = (class & 3) as u64;
        let low = if number < 31 { number } else { 31 } as u64;
        Self(class << 40 | (number as u64) << 8 | class << 6 | low)
    }

    /// A tag that a user wrote, whose number is any integer expression.
    #[track_caller]
    pub const fn stated(class: u8, number: i128) -> Self {
        assert!(
            number >= 0 && number <= u32::MAX as i128,
            "a tag number must be in 0..=4294967295"
        );
        assert!(
            class != 0 || number != 0,
            "`universal(0)` is reserved for the encoding rules: choose another tag"
        );
        Self::new(class, number as u32)
    }

    #[inline]
    pub const fn universal(number: u32) -> Self {
        Self::new(0, number)
    }

    #[inline]
    pub const fn context(number: u32) -> Self {
        Self::new(2, number)
    }

    #[inline]
    pub const fn class(self) -> u8 {
        (self.0 >> 40) as u8
    }

    #[inline]
    pub const fn number(self) -> u32 {
        (self.0 >> 8) as u32
    }

    /// The first identifier octet of the primitive form (X.690 8.1.2).
    #[inline]
    pub const fn octet(self) -> u8 {
        self.0 as u8
    }

    /// Whether [`Self::octet`] is the whole identifier.
    #[inline]
    pub const fn is_short(self) -> bool {
        self.0 & 31 != 31
    }

    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn precedes(self, other: Self) -> bool {
        self.0 < other.0
    }

    /// The automatic tag `by` places later, for the members of an extension group.
    #[inline]
    pub const fn shifted(self, by: u32) -> Self {
        if by == 0 { self } else { Self::context(self.number().wrapping_add(by)) }
    }

    /// The name of the universal type with this tag.
    pub fn universal_name(self) -> Option<&'static str> {
        const NAMES: &str = ",BOOLEAN,INTEGER,BIT STRING,OCTET STRING,NULL,OBJECT IDENTIFIER,\
            ObjectDescriptor,EXTERNAL,REAL,ENUMERATED,EMBEDDED PDV,UTF8String,RELATIVE-OID,TIME,,\
            SEQUENCE,SET,NumericString,PrintableString,TeletexString,VideotexString,IA5String,\
            UTCTime,GeneralizedTime,GraphicString,VisibleString,GeneralString,UniversalString,\
            CHARACTER STRING,BMPString";
        let name = super::table::nth_piece(NAMES, b',', self.number() as usize);
        (self.class() == 0 && !name.is_empty()).then_some(name)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.universal_name() {
            return f.write_str(name);
        }
        let class = match self.class() {
            0 => "UNIVERSAL ",
            1 => "APPLICATION ",
            2 => "",
            _ => "PRIVATE ",
        };
        write!(f, "[{class}{}]", self.number())
    }
}

/// The tags with which an encoding of a type can start.
#[derive(Clone, Copy)]
pub enum Tags {
    /// This many consecutive tags: one for a tagged type, several for automatic tags.
    Span(Tag, u32),
    /// The alternatives of an untagged CHOICE.
    Among(&'static &'static [Tags]),
    /// The members of an extension group.
    Group(&'static Table),
    /// An open type.
    Any,
}

impl Tags {
    pub(super) const NO_SETS: &'static &'static [Tags] = &[].as_slice();

    /// Whether one of the `count` tags from `first` on is in the set.
    pub const fn meets(&self, first: Tag, count: u32) -> bool {
        let mut i = 0;
        match *self {
            Self::Any => return true,
            Self::Span(own, len) => {
                return own.class() == first.class()
                    && (first.number().wrapping_sub(own.number()) < len
                        || own.number().wrapping_sub(first.number()) < count);
            }
            Self::Among(sets) => {
                while i < sets.len() {
                    if sets[i].meets(first, count) {
                        return true;
                    }
                    i += 1;
                }
            }
            Self::Group(Table { entries, .. }) => {
                while i < entries.len() {
                    if entries[i].tags().meets(first, count) {
                        return true;
                    }
                    i += 1;
                }
            }
        }
        false
    }

    /// The least tag of a type, or of all the alternatives of a CHOICE.
    pub(super) fn least(&self) -> Option<Tag> {
        match *self {
            Self::Span(first, _) => Some(first),
            Self::Among(sets) => sets.iter().filter_map(Self::least).min(),
            Self::Group(_) | Self::Any => None,
        }
    }

    /// Whether a decoder could take a tag of `self` for one of `other`.
    pub const fn overlaps(&self, other: &Self) -> bool {
        let mut i = 0;
        match *self {
            Self::Any => return !matches!(other, Self::Among([])),
            Self::Span(first, count) => return other.meets(first, count),
            Self::Among(sets) => {
                while i < sets.len() {
                    if sets[i].overlaps(other) {
                        return true;
                    }
                    i += 1;
                }
            }
            Self::Group(Table { entries, .. }) => {
                while i < entries.len() {
                    if entries[i].tags().overlaps(other) {
                        return true;
                    }
                    i += 1;
                }
            }
        }
        false
    }
}
