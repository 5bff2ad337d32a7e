//! The contents octets of a REAL (X.690 8.5 and 11.3), to and from floats.

mod binary;
mod components;
mod decimal;
#[cfg(feature = "alloc")]
mod exact;
mod limbs;
pub(crate) mod quick;
#[cfg(all(test, feature = "alloc"))]
mod tests;

use binary::Binary;
pub use components::RealComponents;
use decimal::Decimal;
#[cfg(feature = "alloc")]
pub use exact::Real;

/// Why contents give no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RealFault {
    Invalid(&'static str),
    NotCanonical(&'static str),
    OutOfRange,
    /// The nearest float is another number.
    Inexact,
}
use RealFault::{Invalid, OutOfRange};

/// X.690 8.5.2 and 8.5.3 give each zero one encoding.
const ZERO: RealFault = Invalid("a REAL of zero is written with a mantissa");

/// Valid contents, taken apart.
enum Parts<'a> {
    /// A zero, an infinity or NaN.
    Special(f64),
    Binary(Binary<'a>),
    Decimal(Decimal<'a>),
}

#[inline]
fn split(contents: &[u8], canonical: bool) -> Result<Parts<'_>, RealFault> {
    Ok(match *contents {
        [] => Parts::Special(0.0),
        [0x40] => Parts::Special(f64::INFINITY),
        [0x41] => Parts::Special(f64::NEG_INFINITY),
        [0x42] => Parts::Special(f64::NAN),
        [0x43] => Parts::Special(-0.0),
        [first @ 0x80..=0xff, ref rest @ ..] => {
            Parts::Binary(Binary::split(first, rest, canonical)?)
        }
        [form @ 1..=3, ref text @ ..] => Parts::Decimal(Decimal::read(form, text, canonical)?),
        _ => return Err(Invalid("the REAL has a reserved form")),
    })
}

/// Reads contents that an `f64` holds, or with `single` an `f32`: a value of base 2 exactly, and
/// one of base 10 to its last digit.
pub(crate) fn decode(contents: &[u8], canonical: bool, single: bool) -> Result<f64, RealFault> {
    match split(contents, canonical)? {
        Parts::Special(value) => Ok(value),
        Parts::Binary(binary) => binary.float(single),
        Parts::Decimal(decimal) => decimal.float(single),
    }
}

/// Whether `float`, the nearest to the decimal number `text`, is that number to its last digit.
#[cfg(feature = "_text")]
pub(crate) fn holds(float: f64, text: &str) -> bool {
    Decimal::number(text).is_some_and(|decimal| decimal.is_held_by(float))
}

/// The mantissa and the power of two of a finite `value`, without its sign.
#[inline]
fn mantissa_and_exponent(value: f64) -> (u64, i32) {
    let bits = value.abs().to_bits();
    let (biased, fraction) = ((bits >> 52) as i32, bits & ((1 << 52) - 1));
    (fraction | u64::from(biased != 0) << 52, biased.max(1) - 1075)
}

/// Writes the canonical contents and returns their length. Octets past it may be overwritten.
pub(crate) fn encode(value: f64, out: &mut [u8; 32]) -> usize {
    let negative = value.is_sign_negative();
    if value == 0.0 {
        out[0] = 0x43;
        return usize::from(negative);
    }
    if !value.is_finite() {
        out[0] = if value.is_nan() { 0x42 } else { 0x40 | u8::from(negative) };
        return 1;
    }
    let (mantissa, exponent) = mantissa_and_exponent(value);
    let zeros = mantissa.trailing_zeros();
    let (mantissa, exponent) = (mantissa >> zeros, exponent + zeros as i32);

    let wide = i8::try_from(exponent).is_err();
    out[0] = 0x80 | u8::from(negative) << 6 | u8::from(wide);
    out[1] = (exponent >> 8) as u8;
    let start = 2 + usize::from(wide);
    out[start - 1] = exponent as u8;
    let skipped = mantissa.leading_zeros() / 8;
    out[start..start + 8].copy_from_slice(&(mantissa << (8 * skipped)).to_be_bytes());
    start + 8 - skipped as usize
}

/// Rounds `mantissa * 2^exponent`, a little more if `inexact`, to the nearest float; ties go
/// to even. Also says whether that is the same number.
fn round(
    mantissa: u64,
    inexact: bool,
    exponent: i128,
    single: bool,
) -> Result<(f64, bool), RealFault> {
    let (fraction_bits, lowest, highest) = if single { (23, -149, 127) } else { (52, -1074, 1023) };
    let top = exponent + i128::from(mantissa.ilog2());
    if top > highest || top < lowest - 1 {
        return Err(OutOfRange);
    }
    // The weight of the last bit that is kept, and the mantissa with 64 bits below that one.
    let unit = (top - fraction_bits).max(lowest);
    let scaled = u128::from(mantissa) << (64 + exponent - unit);
    let (kept, dropped) = ((scaled >> 64) as u64, scaled as u64);
    let up = dropped > 1 << 63 || (dropped == 1 << 63 && (inexact || kept & 1 == 1));
    // The leading bit, and any carry from rounding, add themselves to the exponent field.
    let bits = (((unit - lowest) as u64) << fraction_bits) + kept + u64::from(up);
    let float = if single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
    Ok((in_range(float)?, dropped == 0 && !inexact))
}

fn in_range(magnitude: f64) -> Result<f64, RealFault> {
    if magnitude == 0.0 || magnitude.is_infinite() { Err(OutOfRange) } else { Ok(magnitude) }
}
