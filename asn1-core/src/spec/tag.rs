//! Tags, and the sets of tags with which an untagged type can start.

use core::fmt;

use super::table::Table;

/// A class and a number, ordered canonically (X.680 8.6).
///
/// The low byte caches the first BER identifier octet, without its constructed bit. The three bits
/// above it are for a tag that is given by its octets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Tag(u64);

/// The identifier has this form, whatever the contents are.
const PRIMITIVE: u64 = 1 << 8;
const CONSTRUCTED: u64 = 1 << 9;
/// A number below 31 is in the long form, which cards take for another tag.
const LONG: u64 = 1 << 10;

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
        Self(class << 44 | (number as u64) << 12 | class << 6 | low)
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

    /// The tag whose identifier is exactly these `octets`, read as a big-endian number.
    #[track_caller]
    pub const fn of_octets(octets: i128) -> Self {
        assert!(
            octets > 0 && octets < 1 << 48,
            "`octets` takes an identifier of one to six octets"
        );
        let mut later = octets.ilog2() / 8;
        let first = (octets >> (8 * later)) as u8;
        assert!(
            (first & 31 == 31) == (later > 0),
            "more octets follow the first exactly when its low five bits are set (X.690 8.1.2.4)"
        );
        let (mut number, is_long) = (if later > 0 { 0 } else { first as i128 & 31 }, later > 0);
        while later > 0 {
            later -= 1;
            let octet = (octets >> (8 * later)) as u8;
            number = number << 7 | (octet & 0x7f) as i128;
            assert!(
                (octet >= 0x80) == (later > 0) && (number > 0 || later == 0),
                "each later octet but the last has its top bit set, and none is a leading 80 (X.690 8.1.2.4)"
            );
        }
        let tag = Self::stated(first >> 6, number);
        let tag = if is_long && number < 31 { tag.long() } else { tag };
        tag.with_form(first & 0x20 != 0)
    }

    /// The same tag as if it were given by its octets, which have the `constructed` bit or not.
    #[inline]
    pub const fn with_form(self, constructed: bool) -> Self {
        Self(self.0 | if constructed { CONSTRUCTED } else { PRIMITIVE })
    }

    /// The same class and number in the long form.
    #[inline]
    pub const fn long(self) -> Self {
        Self(self.0 | LONG | 31)
    }

    /// Whether a number below 31 is in the long form.
    #[inline]
    pub const fn is_long(self) -> bool {
        self.0 & LONG != 0
    }

    /// For a tag that is given by its octets, whether they have the constructed bit.
    #[inline]
    pub const fn form(self) -> Option<bool> {
        if self.0 & (PRIMITIVE | CONSTRUCTED) == 0 { None } else { Some(self.0 & CONSTRUCTED != 0) }
    }

    /// Only the class and the number.
    #[inline]
    pub const fn plain(self) -> Self {
        Self::new(self.class(), self.number())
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
        (self.0 >> 44) as u8
    }

    #[inline]
    pub const fn number(self) -> u32 {
        (self.0 >> 12) as u32
    }

    /// The first identifier octet of the primitive form (X.690 8.1.2).
    #[inline]
    pub const fn octet(self) -> u8 {
        self.0 as u8
    }

    /// Whether [`Self::octet`] is the whole identifier.
    #[inline]
    pub const fn is_short(self) -> bool {
        self.0 & (31 | PRIMITIVE | CONSTRUCTED | LONG) < 31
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
            CHARACTER STRING,BMPString,DATE,TIME-OF-DAY,DATE-TIME,DURATION,OID-IRI,RELATIVE-OID-IRI";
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
                    && own.is_long() == first.is_long()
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

    /// Whether one of them [`Tag::is_long`].
    pub(super) const fn has_long(&self) -> bool {
        let (mut found, mut i) = (false, 0);
        match *self {
            Self::Span(first, _) => return first.is_long(),
            Self::Group(table) => return table.head.long_tags,
            Self::Any => {}
            Self::Among(sets) => {
                while i < sets.len() {
                    found |= sets[i].has_long();
                    i += 1;
                }
            }
        }
        found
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
