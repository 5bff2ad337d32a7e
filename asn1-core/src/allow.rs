//! The faults of real senders, by name.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};
use core::str::FromStr;

use crate::types::ValueError;

/// A set of faults that a decoder is to admit. Each name admits its own fault and nothing else.
///
/// [`Options::allow`](crate::Options::allow) admits them in a call, and the attribute `allow(..)`
/// in a type or field. [`Error::lifted_by`](crate::Error::lifted_by) gives the one that a message
/// needs. `Display` and `FromStr` use the names of the command's `--allow`, joined by commas.
///
/// ```
/// use asn1_core::{Allow, Asn1Decode, Der, Options};
///
/// let padded = b"\x02\x02\x00\x05";
/// let needed = u8::decode::<Der>(padded).unwrap_err().lifted_by();
/// assert_eq!(needed, Some(Allow::PADDED_NUMBERS));
///
/// let faults = Allow::PADDED_NUMBERS | Allow::CHARACTERS;
/// assert_eq!(Options::new().allow(faults).decode::<Der, u8>(padded)?, 5);
/// assert_eq!(faults.to_string(), "padded-numbers,characters");
/// assert_eq!("characters,padded-numbers".parse(), Ok(faults));
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Allow(pub(crate) u16);

/// In the order of their bits.
const NAMES: &str = "padded-numbers unsigned-integers characters long-tags empty-values \
    trailing-zeros sent-defaults unsorted-sets constraints member-order trailing-data filler \
    bad-open-types";

fn names() -> impl Iterator<Item = (Allow, &'static str)> {
    NAMES.split_ascii_whitespace().enumerate().map(|(bit, name)| (Allow(1 << bit), name))
}

impl Allow {
    /// Needless leading octets in an integer, or in an arc of an identifier.
    pub const PADDED_NUMBERS: Self = Self(1 << 0);
    /// In the BER family, an integer that cannot be negative and lacks its leading zero, as SNMP
    /// agents send. This changes the value read: `ff` is 255, where Kerberos means -1.
    pub const UNSIGNED_INTEGERS: Self = Self(1 << 1);
    /// Any character in any string type. Where the type has only ASCII, other octets are Latin-1.
    pub const CHARACTERS: Self = Self(1 << 2);
    /// In the BER family, a tag number below 31 in the long form, as smart cards send.
    pub const LONG_TAGS: Self = Self(1 << 3);
    /// An empty OBJECT IDENTIFIER, as 0.0; an empty BIT STRING with a count of unused bits; and in
    /// PER a value of no bits that is enclosed in no octets, rather than in one.
    pub const EMPTY_VALUES: Self = Self(1 << 4);
    /// In a canonical rule, named bits that end in a zero.
    pub const TRAILING_ZEROS: Self = Self(1 << 5);
    /// In a canonical rule, a value that is sent though it equals its DEFAULT.
    pub const SENT_DEFAULTS: Self = Self(1 << 6);
    /// In a canonical rule, a SET OF whose elements are not sorted.
    pub const UNSORTED_SETS: Self = Self(1 << 7);
    /// A value, size or character outside its constraint, if the Rust type holds it. The
    /// interpreter holds any.
    pub const CONSTRAINTS: Self = Self(1 << 8);
    /// In [`Ber`](crate::Ber), the members of a SEQUENCE in any order, where their tags tell them
    /// apart.
    pub const MEMBER_ORDER: Self = Self(1 << 9);
    /// Bytes after a message, or after a value in a string or an open type. They are dropped.
    pub const TRAILING_DATA: Self = Self(1 << 10);
    /// Runs of `00` or `ff` between the BER records of a [stream](crate::stream).
    pub const FILLER: Self = Self(1 << 11);
    /// An open type whose key is unknown or whose value does not decode. It is kept as bytes, in
    /// the `unknown` variant, and [`decode_for`](crate::OpenDecode::decode_for) gives its error.
    pub const BAD_OPEN_TYPES: Self = Self(1 << 12);

    /// No fault.
    pub const NONE: Self = Self(0);
    /// Every fault.
    pub const ALL: Self = Self((1 << 13) - 1);
    /// What [`Options::lenient`](crate::Options::lenient) admits: the first nine.
    pub(crate) const LENIENT: Self = Self((1 << 9) - 1);

    /// The faults of both: `|` for constants.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These faults, less those of `other`.
    #[inline]
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether every fault of `other` is among these.
    #[inline]
    #[must_use]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Each fault on its own.
    pub fn iter(self) -> impl Iterator<Item = Self> {
        names().map(|(fault, _)| fault).filter(move |fault| self.contains(*fault))
    }

    fn write_each(
        self,
        f: &mut fmt::Formatter<'_>,
        between: &str,
        write: fn(&mut fmt::Formatter<'_>, &str) -> fmt::Result,
    ) -> fmt::Result {
        let mut before = "";
        names().filter(|(fault, _)| self.contains(*fault)).try_for_each(|(_, name)| {
            f.write_str(core::mem::replace(&mut before, between)).and_then(|()| write(f, name))
        })
    }
}

impl BitOr for Allow {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Allow {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl FromIterator<Self> for Allow {
    fn from_iter<I: IntoIterator<Item = Self>>(faults: I) -> Self {
        faults.into_iter().fold(Self::NONE, Self::union)
    }
}

impl fmt::Display for Allow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_each(f, ",", |f, name| f.write_str(name))
    }
}

/// As it is written in Rust: `Allow::CHARACTERS | Allow::LONG_TAGS`.
impl fmt::Debug for Allow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("Allow::NONE");
        }
        self.write_each(f, " | ", |f, name| {
            f.write_str("Allow::")?;
            name.bytes().try_for_each(|letter| {
                let letter = if letter == b'-' { b'_' } else { letter.to_ascii_uppercase() };
                fmt::Write::write_char(f, letter.into())
            })
        })
    }
}

impl FromStr for Allow {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let named = |word: &str| names().find(|(_, name)| name.eq_ignore_ascii_case(word));
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        let faults: Option<Self> = words.map(|word| named(word).map(|(fault, _)| fault)).collect();
        faults.ok_or(ValueError::new("no fault has this name"))
    }
}
