//! A REAL of any size and either base.

use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

use super::RealFault::{self, OutOfRange};
use super::decimal::{Decimal, write_canonical};
use super::{Binary, Parts, ZERO, encode, split};
use crate::types::integer::trim;
use crate::types::{Integer, ValueError};

/// A REAL exactly as it was sent: of any precision, and in its own base.
///
/// A float holds neither every number nor the base, and 2.5 of base 10 is another ASN.1 value than
/// 2.5 of base 2. A float converts to base 2, and digits parse to base 10. `Display` writes value
/// notation, which parses too.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Der, Real};
///
/// let price: Real = "0.10".parse()?;
/// assert_eq!(price.encode::<Der>()?, b"\x09\x06\x031.E-1");
/// assert_eq!((price.to_string(), price.to_f64()), ("0.1".into(), Some(0.1)));
///
/// let fine = b"\x09\x09\x80\x00\x20\0\0\0\0\0\x01";
/// assert!(f64::decode::<Der>(fine).is_err());
/// let fine = Real::decode::<Der>(fine)?;
/// assert_eq!(fine.to_string(), "{ mantissa 9007199254740993, base 2, exponent 0 }");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Real {
    /// The contents octets of its DER.
    contents: Vec<u8>,
}

impl Real {
    /// The contents octets of its DER.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.contents
    }

    /// Whether its base is 10. Zeros, infinities and NaN have no base.
    #[must_use]
    pub fn is_decimal(&self) -> bool {
        self.contents.first() == Some(&3)
    }

    /// The nearest float, or `None` if the number is too large or too small for one.
    #[must_use]
    pub fn to_f64(&self) -> Option<f64> {
        match split(&self.contents, false).ok()? {
            Parts::Special(value) => Some(value),
            Parts::Binary(binary) => binary.nearest(false).ok().map(|(float, _)| float),
            Parts::Decimal(decimal) => decimal.nearest(false).ok(),
        }
    }

    /// The nearest float. A number that is too large for one gives the largest, and one that is too
    /// small gives the smallest that is not zero, each with the sign of the number.
    ///
    /// ```
    /// let float = |text: &str| text.parse::<asn1_core::Real>().unwrap().to_f64_saturating();
    /// assert_eq!([float("1e999"), float("-1e-999"), float("0.5")], [f64::MAX, -5e-324, 0.5]);
    /// ```
    #[must_use]
    pub fn to_f64_saturating(&self) -> f64 {
        self.to_f64().unwrap_or_else(|| {
            let (negative, is_large) = match split(&self.contents, false) {
                Ok(Parts::Binary(it)) => {
                    (it.negative, it.exponent + 8 * it.mantissa.len() as i128 > 0)
                }
                Ok(Parts::Decimal(it)) => {
                    let (_, count, power) = it.significant();
                    (it.negative, power + count as i128 > 0)
                }
                _ => return f64::NAN,
            };
            let magnitude = if is_large { f64::MAX } else { 0f64.next_up() };
            if negative { -magnitude } else { magnitude }
        })
    }

    /// The float that is the same ASN.1 value, which none of base 10 has.
    pub(crate) fn as_float(&self) -> Option<f64> {
        if self.is_decimal() { None } else { super::decode(&self.contents, false, false).ok() }
    }

    /// Reads contents in any form of BER, or only in that of DER.
    pub(crate) fn from_contents(contents: &[u8], canonical: bool) -> Result<Self, RealFault> {
        match split(contents, canonical)? {
            Parts::Special(_) => Ok(Self { contents: contents.to_vec() }),
            Parts::Binary(binary) => Self::binary(&binary),
            Parts::Decimal(decimal) => Self::decimal(&decimal),
        }
    }

    /// X.690 11.3.1.
    fn binary(binary: &Binary<'_>) -> Result<Self, RealFault> {
        let last = binary.mantissa.iter().rposition(|&octet| octet != 0).ok_or(ZERO)?;
        let (mantissa, zeros) = binary.mantissa.split_at(last + 1);
        let shift = mantissa[last].trailing_zeros();
        let exponent = binary.exponent + 8 * zeros.len() as i128 + i128::from(shift);
        let exponent = i64::try_from(exponent).map_err(|_| OutOfRange)?.to_be_bytes();
        let exponent = trim(&exponent);
        let len = exponent.len() as u8;
        let head = [0x80 | u8::from(binary.negative) << 6 | (len - 1).min(3), len];
        let mut contents = Vec::with_capacity(2 + exponent.len() + mantissa.len());
        contents.extend_from_slice(&head[..1 + usize::from(len > 3)]);
        contents.extend_from_slice(exponent);
        let mut pair = 0u16;
        for (index, &octet) in mantissa.iter().enumerate() {
            pair = pair << 8 | u16::from(octet);
            if index > 0 || pair >> shift != 0 {
                contents.push((pair >> shift) as u8);
            }
        }
        Ok(Self { contents })
    }

    fn decimal(decimal: &Decimal<'_>) -> Result<Self, RealFault> {
        let (mut digits, count @ 1.., power) = decimal.significant() else { return Err(ZERO) };
        let power = i64::try_from(power).map_err(|_| OutOfRange)?;
        let mut contents = Vec::with_capacity(count + 8);
        write_canonical(decimal.negative, &mut digits, power, &mut |octet| contents.push(octet));
        Ok(Self { contents })
    }

    /// Reads `M, base 2, exponent E }`.
    fn from_components(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.strip_suffix(" }")?.split_once(", base 2, exponent ")?;
        let magnitude = mantissa.strip_prefix('-');
        let digits =
            magnitude.unwrap_or(mantissa).parse::<Integer>().ok().filter(|n| !n.is_negative())?;
        let mantissa = digits.as_bytes().strip_prefix(&[0]).unwrap_or(digits.as_bytes());
        let (negative, exponent) = (magnitude.is_some(), exponent.parse::<i64>().ok()?.into());
        Self::binary(&Binary { negative, mantissa, exponent }).ok()
    }
}

impl From<f64> for Real {
    fn from(value: f64) -> Self {
        let mut contents = [0; 32];
        let len = encode(value, &mut contents);
        Self { contents: contents[..len].to_vec() }
    }
}

impl FromStr for Real {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let real = match (text, Decimal::number(text)) {
            (_, Some(zero)) if zero.significant().1 == 0 => {
                Some(if zero.negative { -0.0 } else { 0.0 }.into())
            }
            (_, Some(decimal)) => Self::decimal(&decimal).ok(),
            ("PLUS-INFINITY", _) => Some(f64::INFINITY.into()),
            ("MINUS-INFINITY", _) => Some(f64::NEG_INFINITY.into()),
            ("NOT-A-NUMBER", _) => Some(f64::NAN.into()),
            _ => text.strip_prefix("{ mantissa ").and_then(Self::from_components),
        };
        real.ok_or(ValueError::new("the text is not a REAL whose exponent fits 64 bits"))
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |negative| if negative { "-" } else { "" };
        match split(&self.contents, false).map_err(|_| fmt::Error)? {
            Parts::Special(f64::INFINITY) => f.write_str("PLUS-INFINITY"),
            Parts::Special(f64::NEG_INFINITY) => f.write_str("MINUS-INFINITY"),
            Parts::Special(zero @ 0.0) => write!(f, "{}0", sign(zero.is_sign_negative())),
            Parts::Special(_) => f.write_str("NOT-A-NUMBER"),
            Parts::Binary(Binary { negative, mantissa, exponent }) => {
                let (sign, unsigned) = (sign(negative), [&[0], mantissa].concat());
                let mantissa = Integer { bytes: trim(&unsigned) };
                write!(f, "{{ mantissa {sign}{mantissa}, base 2, exponent {exponent} }}")
            }
            Parts::Decimal(decimal) => {
                let (sign, (digits, count, power)) =
                    (sign(decimal.negative), decimal.significant());
                let digits: String = digits.map(char::from).collect();
                match (power + count as i128, power) {
                    (point @ ..=21, 0..) => write!(f, "{sign}{digits:0<0$}", point as usize),
                    (point @ 1.., ..0) => {
                        let (whole, fraction) = digits.split_at(point as usize);
                        write!(f, "{sign}{whole}.{fraction}")
                    }
                    (point @ -4..=0, _) => {
                        write!(f, "{sign}0.{:0<1$}{digits}", "", -point as usize)
                    }
                    _ => write!(f, "{sign}{digits}e{power}"),
                }
            }
        }
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Real {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Real {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(crate::types::serde::Text("a REAL as text", str::parse))
    }
}
