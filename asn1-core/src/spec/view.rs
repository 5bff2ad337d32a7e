//! Values, seen without their Rust types.

use super::{Constraints, Wide};

/// An ASN.1 value: what a literal DEFAULT is, and what values are compared as.
#[derive(Clone, Copy)]
pub enum View<'a> {
    /// A value that cannot be seen.
    Other,
    Absent,
    Boolean(bool),
    Integer(Wide),
    Real(f64),
    Text(&'a str),
    Octets(&'a [u8]),
    Bits(Bits<'a>),
    Parts(Parts<'a>),
}

/// Is given a part of a value, with its constraints.
pub type Inspector<'a> = &'a dyn Fn(View<'_>, &Constraints<'_>) -> bool;

/// The members, the elements or the chosen alternative of a constructed value.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub variant: usize,
    pub len: usize,
    /// Gives the part at an index to an inspector, and returns what that does.
    pub part: &'a dyn Fn(usize, Inspector<'_>) -> bool,
}

impl View<'_> {
    /// Whether both are the same simple value. Minus zero is not zero, and all NaNs are one.
    #[inline(always)]
    pub fn is(self, other: View<'_>, named_bits: bool) -> bool {
        match (self, other) {
            (Self::Boolean(a), View::Boolean(b)) => a == b,
            (Self::Integer(a), View::Integer(b)) => a.is(b),
            (Self::Real(a), View::Real(b)) => {
                a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
            }
            (Self::Absent, View::Absent) => true,
            (Self::Text(a), View::Text(b)) => a == b,
            (Self::Octets(a), View::Octets(b)) => a == b,
            (Self::Bits(a), View::Bits(b)) if named_bits => a.trimmed().is(b.trimmed()),
            (Self::Bits(a), View::Bits(b)) => a.is(b),
            _ => false,
        }
    }
}

/// A DEFAULT written as a literal.
pub struct Literal {
    pub view: View<'static>,
    /// An integer's two's complement form, for an `Integer` to borrow.
    pub octets: [u8; 17],
}

impl Literal {
    pub const fn new(view: View<'static>) -> Self {
        let octets = if let View::Integer(value) = view { value.to_octets() } else { [0; 17] };
        Self { view, octets }
    }
}

/// A BIT STRING on its way out: `head`, then `tail`, then zeros, cut at `len` bits.
///
/// Every bit from `len` on is zero.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub head: &'a [u8],
    pub tail: &'a [u8],
    pub len: usize,
}

impl<'a> Bits<'a> {
    #[inline]
    pub const fn new(octets: &'a [u8], len: usize) -> Self {
        Self { head: octets, tail: &[], len }
    }

    /// The bits of the last octet that are not part of the string.
    #[inline]
    pub const fn unused(self) -> u8 {
        (self.len.wrapping_neg() % 8) as u8
    }

    /// The octets, if they lie in one piece.
    #[inline]
    pub fn whole(self) -> Option<&'a [u8]> {
        self.head.get(..self.len.div_ceil(8))
    }

    #[inline]
    pub fn octet(self, index: usize) -> u8 {
        let in_tail = || self.tail.get(index - self.head.len());
        self.head.get(index).or_else(in_tail).copied().unwrap_or(0)
    }

    #[inline]
    pub fn octets(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.len.div_ceil(8)).map(move |index| self.octet(index))
    }

    /// The string without its trailing zeros (X.680 22.7).
    #[inline]
    pub fn trimmed(mut self) -> Self {
        let mut octets = self.len.div_ceil(8);
        while octets > 0 && self.octet(octets - 1) == 0 {
            octets -= 1;
        }
        self.len = match octets {
            0 => 0,
            _ => octets * 8 - self.octet(octets - 1).trailing_zeros() as usize,
        };
        self
    }

    fn is(self, other: Bits<'_>) -> bool {
        self.len == other.len && self.octets().eq(other.octets())
    }
}
