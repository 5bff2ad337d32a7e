//! A REAL of base 2 (X.690 8.5.7).

use super::RealFault::{self, Inexact, Invalid, NotCanonical, OutOfRange};
use super::{ZERO, round};
use crate::types::integer::trim;

/// The mantissa times two to the power of the exponent.
pub(super) struct Binary<'a> {
    pub negative: bool,
    /// Big-endian. There is a first octet, and it is not zero.
    pub mantissa: &'a [u8],
    pub exponent: i128,
}

impl<'a> Binary<'a> {
    #[inline]
    pub fn split(first: u8, rest: &'a [u8], canonical: bool) -> Result<Self, RealFault> {
        const SHORT: RealFault = Invalid("the REAL lacks its exponent or mantissa");
        let bits_per_digit = match first >> 4 & 3 {
            0 => 1,
            1 => 3,
            2 => 4,
            _ => return Err(Invalid("the REAL has a reserved base")),
        };
        let counted = first & 3 == 3;
        let (len, rest) = match rest {
            [count, rest @ ..] if counted => (*count, rest),
            _ => ((first & 3) + 1, rest),
        };
        let (exponent, mantissa) = rest.split_at_checked(len.into()).ok_or(SHORT)?;
        let ([top, lower @ ..], [.., last]) = (exponent, mantissa) else {
            return Err(SHORT);
        };
        let padded = trim(exponent).len() != exponent.len();
        if counted && padded {
            // X.690 8.5.7.4 d) forbids this in BER too.
            return Err(Invalid("the counted exponent of the REAL is padded"));
        }
        let significant = &mantissa[mantissa.iter().position(|&b| b != 0).ok_or(ZERO)?..];
        if canonical {
            if first & 0x3c != 0 {
                return Err(NotCanonical("the REAL has a base other than 2, or a scaling factor"));
            } else if last & 1 == 0 {
                return Err(NotCanonical("the mantissa of the REAL is even"));
            } else if padded || (counted && len <= 3) || significant.len() != mantissa.len() {
                return Err(NotCanonical("the REAL is not in the fewest octets"));
            }
        }
        if lower.len() >= 12 {
            // No mantissa that fits in memory brings such an exponent back into range.
            return Err(OutOfRange);
        }
        let exponent =
            lower.iter().fold(i128::from(top.cast_signed()), |sum, &b| sum << 8 | i128::from(b));

        let exponent = exponent * bits_per_digit + i128::from(first >> 2 & 3);
        Ok(Self { negative: first & 0x40 != 0, mantissa: significant, exponent })
    }

    /// The float that is exactly this number.
    #[inline]
    pub fn float(&self, single: bool) -> Result<f64, RealFault> {
        let (nearest, exact) = self.nearest(single)?;
        exact.then_some(nearest).ok_or(Inexact)
    }

    /// The nearest float, and whether that is this number.
    #[inline]
    pub fn nearest(&self, single: bool) -> Result<(f64, bool), RealFault> {
        let (head, tail) = self.mantissa.split_at(self.mantissa.len().min(8));
        let (magnitude, exact) = round(
            head.iter().fold(0, |sum, &b| sum << 8 | u64::from(b)),
            tail.iter().any(|&b| b != 0),
            self.exponent + 8 * tail.len() as i128,
            single,
        )?;
        Ok((if self.negative { -magnitude } else { magnitude }, exact))
    }
}
