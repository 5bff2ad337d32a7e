//! The numbers that `WITH COMPONENTS` leaves of a REAL (X.680 21.5).

use core::ops::RangeInclusive;

use super::decimal::encode_decimal;
use super::{Parts, encode, split};

/// The REALs that are a mantissa times a power of the base. Imported types check their
/// `WITH COMPONENTS` with it. The ends of `i128` stand for MIN and MAX.
///
/// ```
/// use asn1_core::RealComponents;
///
/// let prices = RealComponents { mantissa: &[0..=9999], base: 10, exponent: &[-2..=-2] };
/// assert!(prices.admits(12.5) && prices.admits(0.0));
/// assert!(!prices.admits(0.125) && !prices.admits(100.0) && !prices.admits(f64::INFINITY));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RealComponents<'a> {
    /// The mantissas.
    pub mantissa: &'a [RangeInclusive<i128>],
    /// 2 or 10.
    pub base: u8,
    /// The exponents.
    pub exponent: &'a [RangeInclusive<i128>],
}

impl RealComponents<'_> {
    /// Whether `value` is one of them. In base 10 it is taken with the fewest digits that read
    /// back as it. Minus zero, the infinities and NaN have no components.
    #[must_use]
    pub fn admits(&self, value: f64) -> bool {
        let mut contents = [0; 32];
        let len = match self.base {
            10 => encode_decimal(value, false, &mut contents),
            _ => encode(value, &mut contents),
        };
        self.admits_canonical(&contents[..len])
    }

    /// The same for a number of any size. One of the other base counts as the float that holds it.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn admits_exact(&self, value: &super::Real) -> bool {
        if value.is_decimal() == (self.base == 10) {
            return self.admits_canonical(value.as_bytes());
        }
        super::decode(value.as_bytes(), false, false).is_ok_and(|float| self.admits(float))
    }

    /// `contents` are those of DER, in which the mantissa is as small as it can be.
    fn admits_canonical(&self, contents: &[u8]) -> bool {
        let has = |mantissa: i128| self.mantissa.iter().any(|range| range.contains(&mantissa));
        let (mantissa, exponent) = match split(contents, false) {
            Ok(Parts::Binary(it)) => {
                (number(it.negative, it.mantissa.iter().copied(), 256), it.exponent)
            }
            Ok(Parts::Decimal(it)) => {
                let (digits, _, power) = it.significant();
                (number(it.negative, digits.map(|digit| digit - b'0'), 10), power)
            }
            _ => return contents.is_empty() && has(0),
        };
        // Each step down of the exponent multiplies the mantissa, and 128 steps saturate it.
        self.exponent.iter().any(|range| {
            let fewest = exponent.saturating_sub(*range.end()).max(0);
            let most = exponent.saturating_sub(*range.start());
            let factor = |steps: i128| i128::from(self.base).saturating_pow(steps as u32);
            let mut steps = fewest.min(128)..=most.min(128);
            fewest <= most && steps.any(|steps| has(mantissa.saturating_mul(factor(steps))))
        })
    }
}

/// The number that has these `digits`, or the nearest end of `i128`.
fn number(negative: bool, digits: impl Iterator<Item = u8>, radix: i128) -> i128 {
    let sign = if negative { -1 } else { 1 };
    digits.fold(0, |sum: i128, it| sum.saturating_mul(radix).saturating_add(sign * i128::from(it)))
}
