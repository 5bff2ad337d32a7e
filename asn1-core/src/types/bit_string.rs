//! BIT STRING.

use core::{cmp::Ordering, fmt};

use super::owned::{HIDDEN, Owned, equal_by_bytes, is_secret, storage_methods};
use super::{Lends, ValueError};

/// A BIT STRING. Bit 0 is the top bit of the first octet, and trailing zeros count.
///
/// Strings are ordered bit by bit, a prefix first. They print, and parse, as binary digits.
///
/// ```
/// use asn1_core::BitString;
///
/// let mut bits = BitString::new([0b1010_0000], 3)?;
/// bits.set(1, true)?;
/// assert_eq!(bits.to_string(), "111");
/// assert_eq!(bits.get(3), None);
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy)]
pub struct BitString<S = Owned> {
    pub(crate) bytes: S,
    /// Bits at the end of the last octet that are not part of the value: below 8, and all zero.
    pub(crate) unused: u8,
}

storage_methods!(BitString { unused }, "The octets, the last filled up with zero bits.");
equal_by_bytes!(BitString { unused });

const fn unused_bits(bytes: &[u8], bit_len: usize) -> Result<u8, ValueError> {
    if bit_len.div_ceil(8) != bytes.len() {
        return Err(ValueError::new("the number of bits does not match the number of octets"));
    }
    let unused = (bit_len.wrapping_neg() % 8) as u8;
    match bytes {
        [.., last] if last.trailing_zeros() < unused as u32 => {
            Err(ValueError::new("a bit past the end of the string is set"))
        }
        _ => Ok(unused),
    }
}

const fn mask(index: usize) -> u8 {
    0x80 >> (index % 8)
}

impl BitString<&'static [u8]> {
    /// [`new`](Self::new) for constants.
    ///
    /// # Panics
    ///
    /// Where that function fails; in a `const`, at compile time.
    pub const fn from_static(bytes: &'static [u8], bit_len: usize) -> Self {
        match unused_bits(bytes, bit_len) {
            Ok(unused) => Self { bytes, unused },
            Err(error) => panic!("{}", error.reason()),
        }
    }
}

impl BitString<&[u8]> {
    fn order(self, other: BitString<&[u8]>) -> Ordering {
        self.bytes.cmp(other.bytes).then(other.unused.cmp(&self.unused))
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> BitString<S> {
    /// The bits, from bit 0 on.
    pub fn iter(
        &'s self,
    ) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone + use<'a, S> {
        let bytes = self.as_bytes();
        (0..self.len()).map(move |index| bytes[index / 8] & mask(index) != 0)
    }
}

impl<S: AsRef<[u8]>> BitString<S> {
    /// A string of `bit_len` bits.
    ///
    /// # Errors
    ///
    /// If `bytes` is not the fewest octets that hold so many bits, or a later bit is set.
    pub fn new(bytes: S, bit_len: usize) -> Result<Self, ValueError> {
        unused_bits(bytes.as_ref(), bit_len).map(|unused| Self { bytes, unused })
    }

    /// A string of all the bits of `bytes`.
    pub const fn from_bytes(bytes: S) -> Self {
        Self { bytes, unused: 0 }
    }

    /// The low `width` bits of `number`, the most significant first.
    ///
    /// ```
    /// let gnb_id = <asn1_core::BitString>::from_number(5, 22)?;
    /// assert_eq!((gnb_id.as_bytes(), gnb_id.to_number()), (&[0, 0, 0b101_00][..], Some(5)));
    /// # Ok::<(), asn1_core::ValueError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `number` needs more bits, `width` is above 128, or the storage refuses the octets.
    pub fn from_number(number: u128, width: usize) -> Result<Self, ValueError>
    where
        S: for<'a> TryFrom<&'a [u8]>,
    {
        let spare =
            128usize.checked_sub(width).filter(|spare| *spare <= number.leading_zeros() as usize);
        let spare =
            spare.ok_or(ValueError::new("the width must hold the number, and be at most 128"))?;
        let octets = number.unbounded_shl(spare as u32).to_be_bytes();
        BitString::new(&octets[..width.div_ceil(8)], width)?.to_storage()
    }

    /// The bits as a number, bit 0 the most significant; `None` if there are more than 128.
    pub fn to_number(&self) -> Option<u128> {
        let bits = self.borrowed().iter();
        (bits.len() <= 128).then(|| bits.fold(0, |number, bit| number << 1 | u128::from(bit)))
    }

    /// The number of bits, or `usize::MAX` if there are more than that.
    #[inline]
    pub fn len(&self) -> usize {
        let bits = self.bytes.as_ref().len() as u128 * 8 - u128::from(self.unused);
        usize::try_from(bits).unwrap_or(usize::MAX)
    }

    /// Whether there are no bits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bytes.as_ref().is_empty()
    }

    /// The bit at `index`, or `None` past the end.
    #[inline]
    pub fn get(&self, index: usize) -> Option<bool> {
        (index < self.len()).then(|| self.bytes.as_ref()[index / 8] & mask(index) != 0)
    }

    /// Changes the bit at `index`.
    ///
    /// # Errors
    ///
    /// If `index` is past the end.
    pub fn set(&mut self, index: usize, bit: bool) -> Result<(), ValueError>
    where
        S: AsMut<[u8]>,
    {
        let old =
            self.get(index).ok_or(ValueError::new("the bit is past the end of the string"))?;
        if old != bit {
            self.bytes.as_mut()[index / 8] ^= mask(index);
        }
        Ok(())
    }
}

#[cfg(feature = "alloc")]
impl BitString {
    /// Appends a bit.
    pub fn push(&mut self, bit: bool) {
        if self.unused == 0 {
            self.bytes.push(0);
            self.unused = 8;
        }
        self.unused -= 1;
        if let Some(last) = self.bytes.last_mut() {
            *last |= u8::from(bit) << self.unused;
        }
    }
}

#[cfg(feature = "alloc")]
impl Default for BitString {
    fn default() -> Self {
        Self::from_bytes(Owned::new())
    }
}

#[cfg(feature = "alloc")]
impl FromIterator<bool> for BitString {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut string = Self::default();
        bits.into_iter().for_each(|bit| string.push(bit));
        string
    }
}

#[cfg(feature = "alloc")]
impl core::str::FromStr for BitString {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.bytes().any(|digit| digit != b'0' && digit != b'1') {
            return Err(ValueError::new("expected binary digits"));
        }
        // It never grows, and so leaves no copy of a secret.
        let mut string =
            Self { bytes: alloc::vec::Vec::with_capacity(text.len().div_ceil(8)), unused: 0 };
        text.bytes().for_each(|digit| string.push(digit == b'1'));
        Ok(string)
    }
}

impl<S: AsRef<[u8]>> fmt::Display for BitString<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_secret::<S>() {
            return f.write_str(HIDDEN);
        }
        self.borrowed().iter().try_for_each(|bit| f.write_str(if bit { "1" } else { "0" }))
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::types::seeded;
    use alloc::{format, vec::Vec};

    #[test]
    fn bits_fill_octets_from_the_top() {
        let bits: BitString = "011011100101110111".parse().unwrap();
        assert_eq!(bits, BitString::from_static(&[0x6e, 0x5d, 0xc0], 18));
        assert_eq!(format!("{bits:?}"), "BitString(011011100101110111)");
        assert!("012".parse::<BitString>().is_err());
    }

    #[test]
    fn a_wrong_length_or_a_stray_bit_is_refused() {
        for (bytes, len) in [(&[][..], 1), (&[0], 0), (&[0], 9), (&[0, 0], 8), (&[0x10], 3)] {
            assert!(BitString::new(bytes, len).is_err());
        }
        assert!(BitString::new([0], 3).unwrap().set(3, true).is_err());
    }

    #[test]
    fn strings_compare_as_lists_of_bits_do() {
        let mut next = seeded(2);
        let mut list = || (0..next() % 20).map(|_| next() % 8 == 1).collect::<Vec<_>>();
        for _ in 0..3000 {
            let (a, b) = (list(), list());
            let (x, y) = (BitString::from_iter(a.clone()), BitString::from_iter(b.clone()));
            assert_eq!((x.cmp(&y), x == y), (a.cmp(&b), a == b));
            assert!(x.iter().eq(a));
        }
    }
}
