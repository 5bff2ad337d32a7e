//! A REAL of base 10 (X.690 8.5.8).
//!
//! Parsing and formatting floats with `core` would add some 40 KB to every program with a REAL.

use super::RealFault::{self, Inexact, Invalid, NotCanonical, OutOfRange};
use super::limbs::Limbs;
use super::{ZERO, encode, mantissa_and_exponent, round};
use crate::spec::RealForm;

/// A number in one of the forms of ISO 6093.
pub(super) struct Decimal<'a> {
    pub negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i128,
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|b| b.is_ascii_digit()).count())
}

impl<'a> Decimal<'a> {
    /// The digits of a tie between two floats are at most 768, and those of a float fewer.
    const MOST_DIGITS: usize = 770;

    /// Reads contents that start with the octet `form`.
    pub fn read(form: u8, text: &'a [u8], canonical: bool) -> Result<Self, RealFault> {
        let decimal = Self::split(form, text)
            .ok_or(Invalid("the REAL is not in the decimal form that it names"))?;
        if canonical && !decimal.is_canonical(text) {
            return Err(NotCanonical("the decimal REAL is not in the normalised NR3 form"));
        }
        Ok(decimal)
    }

    /// Reads a number in any of the forms.
    #[cfg(feature = "alloc")]
    pub fn number(text: &'a str) -> Option<Self> {
        (1..=3).rev().find_map(|form| Self::split(form, text.as_bytes()))
    }

    /// Reads NR1, NR2 or NR3, as `form` says.
    fn split(form: u8, text: &'a [u8]) -> Option<Self> {
        let (negative, text) = split_sign(&text[text.iter().position(|&b| b != b' ')?..]);
        let (whole, text) = split_digits(text);
        let (fraction, text) = match text {
            [b'.' | b',', rest @ ..] if form != 1 => split_digits(rest),
            _ if form == 2 => return None,
            // Widely used encoders leave the mark out of NR3, which changes no value.
            _ => (&[][..], text),
        };
        let exponent = match (form, text) {
            (1 | 2, []) => 0,
            (3, [b'E' | b'e', rest @ ..]) => {
                let (negative, rest) = split_sign(rest);
                let (digits @ [_, ..], []) = split_digits(rest) else {
                    return None;
                };
                // The cap is beyond what any number of digits can make up for.
                let size =
                    digits.iter().fold(0, |sum, b| (sum * 10 + i128::from(b - b'0')).min(1 << 80));
                if negative { -size } else { size }
            }
            _ => return None,
        };
        (whole.len() + fraction.len() != 0).then_some(Self { negative, whole, fraction, exponent })
    }

    /// X.690 11.3.2, for the `text` that this was split from.
    fn is_canonical(&self, text: &[u8]) -> bool {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        matches!(unsigned, [b'1'..=b'9', ..])
            && !self.whole.ends_with(b"0")
            && matches!(
                &unsigned[self.whole.len()..],
                b".E+0" | [b'.', b'E', b'1'..=b'9', ..] | [b'.', b'E', b'-', b'1'..=b'9', ..]
            )
    }

    /// The digits without zeros at either end, their count, and the power of ten of the last.
    pub fn significant(&self) -> (impl Iterator<Item = u8> + Clone, usize, i128) {
        let all = self.whole.iter().chain(self.fraction).copied();
        let leading = all.clone().take_while(|&b| b == b'0').count();
        let trailing = all.clone().rev().take_while(|&b| b == b'0').count();
        let count = (self.whole.len() + self.fraction.len()).saturating_sub(leading + trailing);
        let power = self.exponent - self.fraction.len() as i128 + trailing as i128;
        (all.skip(leading).take(count), count, power)
    }

    /// The float that is this number to its last digit.
    pub fn float(&self, single: bool) -> Result<f64, RealFault> {
        let nearest = self.nearest(single)?;
        self.is_held_by(nearest).then_some(nearest).ok_or(Inexact)
    }

    pub fn nearest(&self, single: bool) -> Result<f64, RealFault> {
        let (digits, count, power) = self.significant();
        // The value is below ten to the power of `point`, and at least a tenth of that.
        let point = match power + count as i128 {
            _ if count == 0 => return Err(ZERO),
            point @ -330..=310 => point as i32,
            _ => return Err(OutOfRange),
        };
        let kept = count.min(Self::MOST_DIGITS);
        let power = point - kept as i32;
        // With this many bits after the binary point, a quotient keeps 96 bits or more.
        let below = if power < 0 { 32 * (-power / 9 + 4) } else { 0 };
        let mut number = Limbs::from_digits(digits.take(kept));
        let inexact = number.scale(below, power) || kept < count;
        let (mantissa, more, exponent) = number.top();
        let (magnitude, _) = round(mantissa, inexact || more, (exponent - below).into(), single)?;
        Ok(if self.negative { -magnitude } else { magnitude })
    }

    /// Whether the `nearest` float is off by less than one in the last digit. That holds for
    /// whatever a sender prints of a float, be it the fewest digits or `%.17g`.
    pub fn is_held_by(&self, nearest: f64) -> bool {
        let (digits, count, power) = self.significant();
        if count == 0 || nearest == 0.0 || count > Self::MOST_DIGITS {
            return count == 0;
        }
        let (mantissa, exponent) = mantissa_and_exponent(nearest);
        let (sent, mut held) = (Limbs::from_digits(digits), Limbs::from(mantissa));
        if held.scale(exponent, -power as i32) && held != sent {
            held.multiply(1, 1);
        }
        held == sent
    }
}

impl RealForm {
    /// The form of a REAL whose base is 10.
    pub const DECIMAL: Self = Self::Decimal(encode_decimal);
}

/// Writes the canonical contents with the fewest digits that read back as `value`, and returns
/// their length.
pub(super) fn encode_decimal(value: f64, single: bool, out: &mut [u8; 32]) -> usize {
    if value == 0.0 || !value.is_finite() {
        return encode(value, out);
    }
    let ((digits, power), mut len) = (shortest(value, single), 0);
    let put = &mut |octet| {
        out[len % 32] = octet;
        len += 1;
    };
    write_canonical(value < 0.0, &mut digits_of(digits), power.into(), put);
    len
}

/// X.690 11.3.2, for `digits` with no zero at either end.
pub(super) fn write_canonical(
    negative: bool,
    digits: &mut dyn Iterator<Item = u8>,
    power: i64,
    put: &mut dyn FnMut(u8),
) {
    put(3);
    if negative {
        put(b'-');
    }
    digits.for_each(&mut *put);
    put(b'.');
    put(b'E');
    if power <= 0 {
        put(if power == 0 { b'+' } else { b'-' });
    }
    digits_of(power.unsigned_abs()).for_each(put);
}

fn digits_of(number: u64) -> impl Iterator<Item = u8> {
    let places = 0..=number.checked_ilog10().unwrap_or(0);
    places.rev().map(move |place| b'0' + (number / 10u64.pow(place) % 10) as u8)
}

/// The fewest digits that read back as `value`, the nearest such, and the power of ten of the last.
fn shortest(value: f64, single: bool) -> (u64, i32) {
    let (mantissa, exponent) = mantissa_and_exponent(value);
    let (bits, lowest) = if single { (23, -149) } else { (52, -1074) };
    let top = exponent + mantissa.ilog2() as i32;
    let unit = (top - bits).max(lowest);
    let mantissa = mantissa >> (unit - exponent).min(63);
    // 78913 / 2^18 is the logarithm of two. This leaves 18 digits, or 19 that start with a 1.
    let mut power = ((top * 78913) >> 18) - 17;
    let scaled = |quarters: u64| {
        let mut number = Limbs::from(quarters);
        let inexact = number.scale(unit - 2, -power);
        (number.low(), inexact)
    };
    // What reads back lies halfway to the floats beside it; a tie goes to an even mantissa.
    let (even, gap_below) =
        (mantissa % 2 == 0, if mantissa == 1 << bits && unit > lowest { 1 } else { 2 });
    let (low, inexact) = scaled(4 * mantissa - gap_below);
    let mut least = low + u64::from(inexact || !even);
    let (high, inexact) = scaled(4 * mantissa + 2);
    let mut greatest = high - u64::from(!inexact && !even);
    let (mut digits, mut dropped) = (scaled(4 * mantissa).0, 0);
    while least.div_ceil(10) <= greatest / 10 && greatest >= 10 {
        (least, greatest) = (least.div_ceil(10), greatest / 10);
        (digits, dropped, power) = (digits / 10, digits % 10, power + 1);
    }
    ((digits + u64::from(dropped >= 5)).max(least).min(greatest), power)
}
