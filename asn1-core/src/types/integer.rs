//! INTEGER of any size.

#[cfg(feature = "alloc")]
use alloc::{string::String, vec::Vec};
use core::{cmp::Ordering, fmt};

use super::owned::{HIDDEN, Owned, equal_by_bytes, is_secret, storage_methods};
use super::{Lends, ValueError};
#[cfg(feature = "alloc")]
use crate::wipe;

/// An INTEGER of any size, held as big-endian two's complement in the fewest octets.
///
/// It compares by value, also with a primitive integer on its right. It prints in decimal, but in hexadecimal
/// (`0x..`, `-0x..`) above 4096 octets, or above 128 bits without `alloc`, since the time for decimal
/// grows with the square of the length. [`str::parse`] reads both forms, decimal up to the
/// 9864 digits of such a value. `{:x}` and `{:X}` give hexadecimal at any size.
///
/// ```
/// use asn1_core::Integer;
///
/// let number = Integer::from_signed_bytes(&[0x01, 0x00, 0x01][..])?;
/// assert_eq!(number, 65537);
/// assert_eq!(u32::try_from(&number)?, 65537);
/// assert_eq!(format!("{number:06x}"), "010001");
/// assert!(u16::try_from(&number).is_err());
/// # Ok::<(), asn1_core::ValueError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Integer<S = Owned> {
    pub(crate) bytes: S,
}

storage_methods!(Integer {}, "The big-endian two's complement octets; never empty.");
equal_by_bytes!(Integer {});
super::hex::formats!(Integer, |number| (number.is_negative(), number.magnitude()));

/// The longest value, in octets, that is written in decimal.
#[cfg(feature = "alloc")]
pub(crate) const MAX_DECIMAL_OCTETS: usize = 4096;

/// The digits of 2 to the power of 32767, the greatest magnitude of such a value.
#[cfg(feature = "alloc")]
const MAX_DECIMAL_DIGITS: usize = 9864;

/// Strips the leading octets that only repeat the sign (X.690 8.3.2).
#[inline]
pub(crate) const fn trim(mut bytes: &[u8]) -> &[u8] {
    while let [0x00, 0x00..=0x7f, ..] | [0xff, 0x80..=0xff, ..] = bytes {
        bytes = bytes.split_at(1).1;
    }
    bytes
}

const fn check(bytes: &[u8]) -> Result<(), ValueError> {
    if bytes.is_empty() {
        Err(ValueError::new("an integer needs at least one octet"))
    } else if trim(bytes).len() != bytes.len() {
        Err(ValueError::new("the integer has a redundant leading octet"))
    } else {
        Ok(())
    }
}

impl Integer<&'static [u8]> {
    /// [`from_signed_bytes`](Self::from_signed_bytes) for constants.
    ///
    /// # Panics
    ///
    /// Where that function fails; in a `const`, at compile time.
    pub const fn from_static(bytes: &'static [u8]) -> Self {
        match check(bytes) {
            Ok(()) => Self { bytes },
            Err(error) => panic!("{}", error.reason()),
        }
    }
}

impl Integer<&[u8]> {
    fn order(self, other: Integer<&[u8]>) -> Ordering {
        let by_length = self.bytes.len().cmp(&other.bytes.len());
        match (self.is_negative(), other.is_negative()) {
            (true, false) => Ordering::Less,
            (false, true) => Ordering::Greater,
            (true, true) => by_length.reverse(),
            (false, false) => by_length,
        }
        .then_with(|| self.bytes.cmp(other.bytes))
    }
}

impl<'s, 'a, S: Lends<'s, 'a>> Integer<S> {
    /// The big-endian magnitude without a sign octet, or `None` if negative. Zero is one octet.
    pub fn unsigned_bytes(&'s self) -> Option<&'a [u8]> {
        match self.as_bytes() {
            [0x80..=0xff, ..] => None,
            [0, rest @ ..] if !rest.is_empty() => Some(rest),
            bytes => Some(bytes),
        }
    }
}

impl<S: AsRef<[u8]>> Integer<S> {
    /// Takes big-endian two's complement octets.
    ///
    /// # Errors
    ///
    /// If there are none, or the first only repeats the sign.
    pub fn from_signed_bytes(bytes: S) -> Result<Self, ValueError> {
        check(bytes.as_ref()).map(|()| Self { bytes })
    }

    /// Whether the value is below zero.
    #[inline]
    pub fn is_negative(&self) -> bool {
        matches!(self.bytes.as_ref(), [0x80..=0xff, ..])
    }

    /// The big-endian octets of the absolute value, perhaps with a leading zero.
    fn magnitude(&self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        let bytes = self.bytes.as_ref();
        // Negating inverts all that stands before the last non-zero octet.
        let pivot = self.is_negative().then(|| bytes.iter().rposition(|&b| b != 0)).flatten();
        bytes.iter().enumerate().map(move |(at, &octet)| match pivot {
            Some(pivot) if at < pivot => !octet,
            Some(_) => octet.wrapping_neg(),
            None => octet,
        })
    }

    fn small_magnitude(&self) -> Option<u128> {
        if self.bytes.as_ref().len() > 17 {
            return None;
        }
        self.magnitude()
            .try_fold(0u128, |sum, octet| Some(sum.checked_mul(256)? | u128::from(octet)))
    }

    fn sign(&self) -> &'static str {
        if self.is_negative() { "-" } else { "" }
    }

    /// Decimal at any length, in time that grows with the square of the length. No buffer grows, so
    /// that all can be wiped.
    #[cfg(feature = "alloc")]
    pub(crate) fn to_decimal(&self, must_wipe: bool) -> String {
        use fmt::Write;
        const GROUP: u64 = 1_000_000_000;
        let octets: Vec<u8> = self.magnitude().collect();
        // Groups of nine digits, the lowest first. Each holds more than three octets.
        let mut groups: Vec<u32> = Vec::with_capacity(octets.len() / 3 + 1);
        for chunk in octets.chunks(4) {
            let mut carry = chunk.iter().fold(0, |sum, &b| sum << 8 | u64::from(b));
            for group in &mut groups {
                let sum = (u64::from(*group) << (8 * chunk.len())) + carry;
                (*group, carry) = ((sum % GROUP) as u32, sum / GROUP);
            }
            while carry != 0 {
                groups.push((carry % GROUP) as u32);
                carry /= GROUP;
            }
        }
        let mut text = String::with_capacity(9 * groups.len() + 1);
        let _ = write!(text, "{}{}", self.sign(), groups.pop().unwrap_or(0));
        let _ = groups.iter().rev().try_for_each(|group| write!(text, "{group:09}"));
        wipe::free(octets, must_wipe);
        wipe::free(groups, must_wipe);
        text
    }
}

#[cfg(feature = "alloc")]
impl Integer {
    /// Copies a big-endian magnitude, such as an RSA modulus. Leading zeros are dropped.
    pub fn from_unsigned_bytes(magnitude: &[u8]) -> Self {
        Self::from_magnitude(false, magnitude)
    }

    pub(super) fn from_magnitude(negative: bool, magnitude: &[u8]) -> Self {
        let mut bytes = [&[0], magnitude].concat();
        if negative {
            let mut carry = true;
            for octet in bytes.iter_mut().rev() {
                (*octet, carry) = (!*octet).overflowing_add(u8::from(carry));
            }
        }
        let redundant = bytes.len() - trim(&bytes).len();
        bytes.drain(..redundant);
        Self { bytes }
    }
}

#[cfg(feature = "alloc")]
impl Default for Integer {
    fn default() -> Self {
        Self::from(0u8)
    }
}

#[cfg(feature = "alloc")]
impl core::str::FromStr for Integer {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Self::parse(text, false)
    }
}

#[cfg(feature = "alloc")]
impl Integer {
    /// No buffer grows, so that all can be wiped.
    pub(crate) fn parse(text: &str, must_wipe: bool) -> Result<Self, ValueError> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (radix, digits) = unsigned.strip_prefix("0x").map_or((10, unsigned), |hex| (16, hex));
        if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
            return Err(ValueError::new("expected decimal digits, or 0x and hexadecimal digits"));
        }
        let digits = digits.trim_start_matches('0').as_bytes();
        let magnitude = if radix == 16 {
            hex_magnitude(digits, must_wipe)
        } else if digits.len() > MAX_DECIMAL_DIGITS {
            return Err(ValueError::new(
                "an INTEGER of more than 9864 digits takes too long to read",
            ));
        } else {
            decimal_magnitude(digits, must_wipe)
        };
        let value = Self::from_magnitude(text.starts_with('-'), &magnitude);
        wipe::free(magnitude, must_wipe);
        Ok(value)
    }
}

#[cfg(feature = "alloc")]
fn hex_magnitude(digits: &[u8], must_wipe: bool) -> Vec<u8> {
    let pairs = [&b"0"[..digits.len() % 2], digits].concat();
    let magnitude = base16ct::mixed::decode_vec(&pairs).expect("they are pairs of hex digits");
    wipe::free(pairs, must_wipe);
    magnitude
}

#[cfg(feature = "alloc")]
fn decimal_magnitude(digits: &[u8], must_wipe: bool) -> Vec<u8> {
    let mut limbs: Vec<u64> = Vec::with_capacity(digits.len().div_ceil(19));
    for chunk in digits.chunks(19) {
        let scale = u128::from(10u64.pow(chunk.len() as u32));
        let mut carry = chunk.iter().fold(0, |sum, &digit| sum * 10 + u64::from(digit - b'0'));
        for limb in &mut limbs {
            let sum = u128::from(*limb) * scale + u128::from(carry);
            (*limb, carry) = (sum as u64, (sum >> 64) as u64);
        }
        if carry != 0 {
            limbs.push(carry);
        }
    }
    let mut magnitude = Vec::with_capacity(8 * limbs.len());
    magnitude.extend(limbs.iter().rev().flat_map(|limb| limb.to_be_bytes()));
    wipe::free(limbs, must_wipe);
    magnitude
}

impl<S: AsRef<[u8]>> fmt::Display for Integer<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_secret::<S>() {
            return f.write_str(HIDDEN);
        }
        if let Ok(small) = i128::try_from(self) {
            return small.fmt(f);
        }
        #[cfg(feature = "alloc")]
        if self.bytes.as_ref().len() <= MAX_DECIMAL_OCTETS {
            let text = self.to_decimal(false);
            return f.pad_integral(!self.is_negative(), "", text.trim_start_matches('-'));
        }
        if let Some(magnitude) = self.small_magnitude() {
            return write!(f, "{}{magnitude}", self.sign());
        }
        write!(f, "{self:#x}")
    }
}

macro_rules! primitives {
    ($($primitive:ident)*) => {$(
        #[cfg(feature = "alloc")]
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                let mut wide = [0; 1 + size_of::<$primitive>()];
                wide[1..].copy_from_slice(&value.to_be_bytes());
                let signed = $primitive::MIN != 0;
                Self { bytes: trim(&wide[usize::from(signed)..]).to_vec() }
            }
        }

        impl<S: AsRef<[u8]>> TryFrom<&Integer<S>> for $primitive {
            type Error = ValueError;

            fn try_from(value: &Integer<S>) -> Result<Self, ValueError> {
                let narrow = value.small_magnitude().and_then(|magnitude| {
                    if value.is_negative() {
                        Self::try_from(0i128.checked_sub_unsigned(magnitude)?).ok()
                    } else {
                        Self::try_from(magnitude).ok()
                    }
                });
                let reason = concat!("the integer does not fit ", stringify!($primitive));
                narrow.ok_or(ValueError::new(reason))
            }
        }

        impl<S: AsRef<[u8]>> PartialEq<$primitive> for Integer<S> {
            fn eq(&self, other: &$primitive) -> bool {
                $primitive::try_from(self) == Ok(*other)
            }
        }

        impl<S: AsRef<[u8]>> PartialOrd<$primitive> for Integer<S> {
            fn partial_cmp(&self, other: &$primitive) -> Option<Ordering> {
                let beyond = if self.is_negative() { Ordering::Less } else { Ordering::Greater };
                Some($primitive::try_from(self).map_or(beyond, |own| own.cmp(other)))
            }
        }
    )*};
}
primitives!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::types::seeded;
    use alloc::format;
    use alloc::{string::ToString, vec};

    #[test]
    fn an_integer_is_ordered_among_primitives_that_cannot_hold_it() {
        assert!(
            Integer::from(-1) < 0u8
                && Integer::from(256) > u8::MAX
                && Integer::from(-129) < i8::MIN
        );
        let seven = Integer::from(7);
        assert_eq!([seven <= 7, seven >= 7, seven < 8], [true; 3]);
        assert!(Integer::from_unsigned_bytes(&[1; 17]) > u128::MAX);
    }

    #[test]
    fn primitives_take_the_fewest_octets() {
        assert_eq!(Integer::default().as_bytes(), [0]);
        assert_eq!(Integer::from(127u64).as_bytes(), [0x7f]);
        assert_eq!(Integer::from(128u8).as_bytes(), [0, 0x80]);
        assert_eq!(Integer::from(-128i64).as_bytes(), [0x80]);
        assert_eq!(Integer::from(-129).as_bytes(), [0xff, 0x7f]);
        assert_eq!(Integer::from(u128::MAX).unsigned_bytes(), Some(&[0xff; 16][..]));
        assert_eq!(Integer::from(-1).unsigned_bytes(), None);
        assert_eq!(Integer::from_unsigned_bytes(&[0, 0, 0x80]), Integer::from_static(&[0, 0x80]));
    }

    #[test]
    fn empty_and_padded_octets_are_refused() {
        for bytes in [&[][..], &[0, 0x7f], &[0xff, 0x80]] {
            assert!(Integer::from_signed_bytes(bytes).is_err());
        }
    }

    #[test]
    fn order_text_and_narrowing_agree_with_i128() {
        let mut next = seeded(1);
        let mut number = || (i128::from(next()) << 64 | i128::from(next())) >> (next() % 128);
        let edges = [i128::MIN, i128::MAX, 0, -1, -256, -32768, 1 << 64];
        for round in 0..3000 {
            let (a, b) = (edges.get(round).copied().unwrap_or_else(&mut number), number());
            let big = Integer::from(a);
            assert_eq!(big, a);
            assert_eq!(big.cmp(&Integer::from(b)), a.cmp(&b));
            assert_eq!(big.to_decimal(false), a.to_string());
            assert_eq!(a.to_string().parse::<Integer>().unwrap(), big);
            assert_eq!(i16::try_from(&big).ok(), i16::try_from(a).ok());
            assert_eq!(u64::try_from(&big).ok(), u64::try_from(a).ok());
        }
    }

    #[test]
    fn two_to_the_128_is_written_in_decimal_and_fits_no_primitive() {
        let text = "-340282366920938463463374607431768211456";
        let value: Integer = text.parse().unwrap();
        assert_eq!(value.as_bytes(), [&[0xff][..], &[0; 16]].concat());
        assert_eq!(value.to_string(), text);
        assert!(i128::try_from(&value).is_err());
        assert!(u128::try_from(&text[1..].parse::<Integer>().unwrap()).is_err());
    }

    #[test]
    fn a_huge_value_is_written_and_read_in_hexadecimal() {
        let value = Integer::from_signed_bytes(vec![0x80; 4097]).unwrap();
        let text = format!("-0x{}80", "7f".repeat(4096));
        assert_eq!(value.to_string(), text);
        assert_eq!(text.parse::<Integer>().unwrap(), value);
    }

    #[test]
    fn text_that_is_no_number_is_refused() {
        for text in ["", "-", "0x", "--1", "1f", " 1", "1.0", "0x-1", "٣"] {
            assert!(text.parse::<Integer>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_storage_of_the_wrong_size_is_an_error() {
        let value = Integer::from(256);
        assert_eq!(value.to_storage::<[u8; 2]>().unwrap().into_storage(), [1, 0]);
        assert!(value.to_storage::<[u8; 3]>().is_err());
    }
}
