//! One integer type that holds every `i128`, every `u128` and the two infinities.

/// A 136-bit two's complement integer. Finite values have a `high` of 0 or -1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C, packed)]
pub struct Wide {
    low: u128,
    high: i8,
}

impl Wide {
    pub const ZERO: Self = Self::unsigned(0);
    /// ASN.1's `MIN`, and what a value too negative for this type saturates to.
    pub const MIN: Self = Self { low: 0, high: -64 };
    /// ASN.1's `MAX`, and what a value too large for this type saturates to.
    pub const MAX: Self = Self { low: 0, high: 63 };

    /// From any integer `x`, given as `x as i128` and `x < 0`.
    #[inline]
    pub const fn new(bits: i128, negative: bool) -> Self {
        Self { low: bits as u128, high: -(negative as i8) }
    }

    #[inline]
    pub const fn signed(value: i128) -> Self {
        Self::new(value, value < 0)
    }

    #[inline]
    pub const fn unsigned(value: u128) -> Self {
        Self { low: value, high: 0 }
    }

    #[inline]
    pub const fn character(value: char) -> Self {
        Self::unsigned(value as u128)
    }

    /// From the bits of an `i64` or a `u64`.
    #[inline]
    pub const fn from_word(word: u64, signed: bool) -> Self {
        if signed { Self::signed(word as i64 as i128) } else { Self::unsigned(word as u128) }
    }

    /// From big-endian contents, in two's complement if `signed`. Saturates.
    pub fn from_octets(octets: &[u8], signed: bool) -> Self {
        let negative = signed && octets.first().is_some_and(|first| *first >= 0x80);
        let fill = if negative { 0xff } else { 0 };
        let mut low = if negative { u128::MAX } else { 0 };
        for &octet in octets {
            if (low >> 120) as u8 != fill {
                return if negative { Self::MIN } else { Self::MAX };
            }
            low = low << 8 | u128::from(octet);
        }
        Self::new(low as i128, negative)
    }

    /// Big-endian two's complement.
    #[inline]
    pub const fn to_octets(self) -> [u8; 17] {
        let mut octets = [self.high as u8; 17];
        octets.split_at_mut(1).1.copy_from_slice(&{ self.low }.to_be_bytes());
        octets
    }

    /// The low 128 bits.
    #[inline]
    pub const fn low(self) -> u128 {
        self.low
    }

    #[inline]
    pub const fn is_negative(self) -> bool {
        self.high < 0
    }

    #[inline]
    pub const fn is_finite(self) -> bool {
        self.high != Self::MIN.high && self.high != Self::MAX.high
    }

    #[inline]
    pub const fn le(self, other: Self) -> bool {
        self.high < other.high || (self.high == other.high && self.low <= other.low)
    }

    #[inline]
    pub const fn is(self, other: Self) -> bool {
        self.high == other.high && self.low == other.low
    }

    #[inline]
    pub const fn least(self, other: Self) -> Self {
        if self.le(other) { self } else { other }
    }

    #[inline]
    pub const fn greatest(self, other: Self) -> Self {
        if self.le(other) { other } else { self }
    }

    /// Exact for finite values; the result may need more than 128 bits.
    #[inline]
    pub const fn plus(self, other: Self) -> Self {
        let (low, carry) = { self.low }.overflowing_add(other.low);
        Self { low, high: self.high.wrapping_add(other.high).wrapping_add(carry as i8) }
    }

    /// Exact for finite values; the result may need more than 128 bits.
    #[inline]
    pub const fn minus(self, other: Self) -> Self {
        let (low, borrow) = { self.low }.overflowing_sub(other.low);
        Self { low, high: self.high.wrapping_sub(other.high).wrapping_sub(borrow as i8) }
    }
}
