//! A value together with what PER and OER see of its type.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use num_bigint::BigInt;

/// The least and greatest value or size of a root, and whether a marker follows it.
#[derive(Clone)]
pub struct Range {
    pub lo: Option<BigInt>,
    pub hi: Option<BigInt>,
    pub marker: bool,
}

impl Range {
    pub fn new<T: Into<BigInt> + Copy>(range: impl RangeBounds<T>, marker: bool) -> Self {
        let end = |bound: Bound<&T>| match bound {
            Bound::Included(end) => Some((*end).into()),
            _ => None,
        };
        Self { lo: end(range.start_bound()), hi: end(range.end_bound()), marker }
    }

    pub fn any_size() -> Self {
        Self::new(0.., false)
    }

    pub fn has(&self, number: impl Into<BigInt>) -> bool {
        let number = number.into();
        self.lo.iter().all(|lo| *lo <= number) && self.hi.iter().all(|hi| number <= *hi)
    }

    pub fn permits(&self, number: impl Into<BigInt>) -> bool {
        self.marker || self.has(number)
    }

    pub fn is_single(&self) -> bool {
        self.hi.is_some() && self.lo == self.hi
    }
}

/// Makes a [`Range`] of what stands in `range(..)` or `size(..)`.
macro_rules! range {
    ($type:ty, $range:expr) => {
        $crate::model::Range::new::<$type>($range, false)
    };
    ($type:ty, $range:expr, extensible) => {
        $crate::model::Range::new::<$type>($range, true)
    };
}
pub(crate) use range;

/// The permitted characters of a known-multiplier string, in order, and the octets of each.
#[derive(Clone, Copy)]
pub struct Alphabet(pub &'static [RangeInclusive<u32>], pub usize);

impl Alphabet {
    pub const IA5: Self = Self(&[0..=127], 1);
    pub const VISIBLE: Self = Self(&[32..=126], 1);
    pub const NUMERIC: Self = Self(&[32..=32, 48..=57], 1);
    pub const PRINTABLE: Self =
        Self(&[32..=32, 39..=41, 43..=58, 61..=61, 63..=63, 65..=90, 97..=122], 1);
    pub const BMP: Self = Self(&[0..=0xffff], 2);
    pub const UNIVERSAL: Self = Self(&[0..=u32::MAX], 4);
}

#[derive(Clone)]
pub enum Value {
    Boolean(bool),
    Integer(BigInt, Range),
    Octets(Vec<u8>, Range),
    Bits(Vec<bool>, Range),
    Text(String, Alphabet, Range),
    List(Vec<Value>, Range),
    /// A SEQUENCE without a marker or optional members. Without any members, it is a NULL too.
    Fields(Vec<Value>),
    /// A SEQUENCE with a marker: the optional members of its root, and its additions.
    Extensible(Vec<Option<Value>>, Vec<Option<Value>>),
    /// A CHOICE with automatic tags, a marker and one root alternative: the index, and its value.
    Chosen(usize, Box<Value>),
    Open(Box<Value>),
    InOctets(Box<Value>, Range),
    InBits(Box<Value>, Range),
}

impl Value {
    pub const NULL: Self = Self::Fields(Vec::new());

    pub fn byte(number: u8) -> Self {
        Self::Integer(number.into(), range!(u8, 0..=255))
    }

    pub fn octets(octets: &[u8]) -> Self {
        Self::Octets(octets.to_vec(), Range::any_size())
    }

    pub fn flags(flags: &[bool], size: Range) -> Self {
        Self::List(flags.iter().copied().map(Self::Boolean).collect(), size)
    }
}

/// Octets in which a shift by any distance shows.
pub fn noise(len: usize) -> Vec<u8> {
    let mut octets = vec![0; len];
    fastrand::Rng::with_seed(len as u64).fill(&mut octets);
    octets
}

pub fn flags(len: usize) -> Vec<bool> {
    noise(len).iter().map(|octet| octet & 1 == 1).collect()
}
