//! The contents octets of a REAL (X.690 8.5 and 11.3).

use core::fmt::{self, Write};

use super::integer::trim;
use crate::spec::RealForm;

/// Why contents give no float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RealFault {
    Invalid(&'static str),
    NotCanonical(&'static str),
    OutOfRange,
}
use RealFault::{Invalid, NotCanonical, OutOfRange};

/// X.690 8.5.2 and 8.5.3 give each zero one encoding.
const ZERO: RealFault = Invalid("a REAL of zero is written with a mantissa");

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
    let bits = value.abs().to_bits();
    let (biased, fraction) = ((bits >> 52) as i16, bits & ((1 << 52) - 1));
    let mantissa = fraction | u64::from(biased != 0) << 52;
    let zeros = mantissa.trailing_zeros();
    let (mantissa, exponent) = (mantissa >> zeros, biased.max(1) - 1075 + zeros as i16);

    let wide = i8::try_from(exponent).is_err();
    out[0] = 0x80 | u8::from(negative) << 6 | u8::from(wide);
    out[1] = (exponent >> 8) as u8;
    let start = 2 + usize::from(wide);
    out[start - 1] = exponent as u8;
    let skipped = mantissa.leading_zeros() / 8;
    out[start..start + 8].copy_from_slice(&(mantissa << (8 * skipped)).to_be_bytes());
    start + 8 - skipped as usize
}

impl RealForm {
    /// The form of a REAL whose base is 10.
    pub const DECIMAL: Self = Self::Decimal(encode_decimal);
}

/// The same in base 10 (X.690 11.3.2), with the fewest digits that read back as `value`.
fn encode_decimal(value: f64, single: bool, out: &mut [u8; 32]) -> usize {
    if value == 0.0 || !value.is_finite() {
        return encode(value, out);
    }
    let mut scientific = Text { octets: &mut [0; 32], len: 0 };
    // No float has more than 24 characters, so none of these writes can fail.
    _ = if single {
        write!(scientific, "{:e}", value as f32)
    } else {
        write!(scientific, "{value:e}")
    };
    let scientific = str::from_utf8(&scientific.octets[..scientific.len]).unwrap_or_default();
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse::<i32>().unwrap_or_default() - fraction.len() as i32;
    let (mut contents, plus) = (Text { octets: out, len: 0 }, if exponent == 0 { "+" } else { "" });
    _ = write!(contents, "\x03{whole}{fraction}.E{plus}{exponent}");
    contents.len
}

/// Formats without an allocator.
struct Text<'a> {
    octets: &'a mut [u8; 32],
    len: usize,
}

impl Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.octets.get_mut(self.len..self.len + text.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}

/// Reads contents, rounding once to the nearest `f64`, or with `single` to the nearest `f32`.
pub(crate) fn decode(contents: &[u8], canonical: bool, single: bool) -> Result<f64, RealFault> {
    match *contents {
        [] => Ok(0.0),
        [0x40] => Ok(f64::INFINITY),
        [0x41] => Ok(f64::NEG_INFINITY),
        [0x42] => Ok(f64::NAN),
        [0x43] => Ok(-0.0),
        [first @ 0x80..=0xff, ref rest @ ..] => binary(first, rest, canonical, single),
        [form @ 1..=3, ref text @ ..] => {
            let decimal = Decimal::split(form, text)
                .ok_or(Invalid("the REAL is not in the decimal form that it names"))?;
            if canonical && !decimal.is_canonical(text) {
                return Err(NotCanonical("the decimal REAL is not in the normalised NR3 form"));
            }
            decimal.value(single)
        }
        _ => Err(Invalid("the REAL has a reserved form")),
    }
}

fn binary(first: u8, rest: &[u8], canonical: bool, single: bool) -> Result<f64, RealFault> {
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
    let (head, tail) = significant.split_at(significant.len().min(8));
    let magnitude = round(
        head.iter().fold(0, |sum, &b| sum << 8 | u64::from(b)),
        tail.iter().any(|&b| b != 0),
        exponent * bits_per_digit + i128::from(first >> 2 & 3) + 8 * tail.len() as i128,
        single,
    )?;
    Ok(if first & 0x40 == 0 { magnitude } else { -magnitude })
}

/// Rounds `mantissa * 2^exponent`, a little more if `inexact`, to the nearest float; ties go to even.
fn round(mantissa: u64, inexact: bool, exponent: i128, single: bool) -> Result<f64, RealFault> {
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
    in_range(if single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) })
}

fn in_range(magnitude: f64) -> Result<f64, RealFault> {
    if magnitude == 0.0 || magnitude.is_infinite() { Err(OutOfRange) } else { Ok(magnitude) }
}

/// A number in one of the forms of ISO 6093.
struct Decimal<'a> {
    negative: bool,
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

    /// The nearest float. The parser of `core` would add 16 KB to every program with a REAL.
    fn value(&self, single: bool) -> Result<f64, RealFault> {
        // A tie between two floats has at most 768 digits, so later ones only count as "more".
        const KEPT: usize = 770;
        let mut digits = self.whole.iter().chain(self.fraction).skip_while(|&&b| b == b'0');
        let count = digits.clone().count();
        // The value is below ten to the power of `point`, and at least a tenth of that.
        let point = match self.exponent - self.fraction.len() as i128 + count as i128 {
            _ if count == 0 => return Err(ZERO),
            point @ -330..=310 => point as i32,
            _ => return Err(OutOfRange),
        };
        let power = point - count.min(KEPT) as i32;
        // With this many limbs after the binary point, a quotient keeps 96 bits or more.
        let below = if power < 0 { power.unsigned_abs() as usize / 9 + 4 } else { 0 };
        let mut number = Limbs { limbs: [0; Limbs::MOST], len: below };
        for digit in digits.by_ref().take(KEPT) {
            number.multiply(below, 10, u32::from(digit - b'0'));
        }
        let (mut inexact, mut left) = (digits.any(|&b| b != b'0'), power.unsigned_abs());
        while left > 0 {
            let factor = 10u32.pow(left.min(9));
            if power < 0 {
                inexact |= number.divide(factor) != 0;
            } else {
                number.multiply(0, factor, 0);
            }
            left -= left.min(9);
        }
        let (mantissa, more, exponent) = number.top();
        let exponent = exponent - 32 * below as i32;
        let magnitude = round(mantissa, inexact || more, exponent.into(), single)?;
        Ok(if self.negative { -magnitude } else { magnitude })
    }
}

/// A natural number, least significant limb first.
struct Limbs {
    limbs: [u32; Self::MOST],
    len: usize,
}

impl Limbs {
    /// 81 for the most digits, and 126 after the point for the least power of ten.
    const MOST: usize = 208;

    /// Multiplies by `factor` the limbs from `first` on, and adds `carry` to that one.
    fn multiply(&mut self, first: usize, factor: u32, mut carry: u32) {
        for limb in self.limbs.iter_mut().take(self.len).skip(first) {
            let product = u64::from(*limb) * u64::from(factor) + u64::from(carry);
            (*limb, carry) = (product as u32, (product >> 32) as u32);
        }
        if let (1.., Some(limb)) = (carry, self.limbs.get_mut(self.len)) {
            *limb = carry;
            self.len += 1;
        }
    }

    /// Divides by `divisor`, and gives the remainder.
    fn divide(&mut self, divisor: u32) -> u64 {
        self.limbs.iter_mut().take(self.len).rev().fold(0, |rest, limb| {
            let dividend = rest << 32 | u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            dividend % u64::from(divisor)
        })
    }

    /// The leading 64 bits of a number that is not zero, whether any bit after them is set, and
    /// the power of two of the last of them.
    fn top(&self) -> (u64, bool, i32) {
        let mut limbs = self.limbs.iter().rev().skip_while(|limb| **limb == 0);
        let len = limbs.clone().count() as i32;
        let head = (0..4).fold(0, |head, _| head << 32 | u128::from(*limbs.next().unwrap_or(&0)));
        let zeros = head.leading_zeros() % 32;
        let more = (head << zeros) as u64 != 0 || limbs.any(|limb| *limb != 0);
        (((head << zeros) >> 64) as u64, more, 32 * (len - 2) - zeros as i32)
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::types::seeded;
    use alloc::format;

    #[test]
    fn canonical_contents_match_x690() {
        for (value, contents) in [
            (0.0, &b""[..]),
            (-0.0, b"\x43"),
            (f64::INFINITY, b"\x40"),
            (f64::NEG_INFINITY, b"\x41"),
            (f64::NAN, b"\x42"),
            (1.0, b"\x80\x00\x01"),
            (-0.625, b"\xc0\xfd\x05"),
            (12.0, b"\x80\x02\x03"),
            (255.0, b"\x80\x00\xff"),
            (2.0 - f64::EPSILON, b"\x80\xcc\x1f\xff\xff\xff\xff\xff\xff"),
            (u128::MAX as f64, b"\x81\x00\x80\x01"),
            (5e-324, b"\x81\xfb\xce\x01"),
            (f64::MAX, b"\x81\x03\xcb\x1f\xff\xff\xff\xff\xff\xff"),
        ] {
            let mut out = [0; 32];
            let len = encode(value, &mut out);
            assert_eq!(&out[..len], contents);
            assert_eq!(decode(contents, true, false).map(f64::to_bits), Ok(value.to_bits()));
        }
        assert_eq!(decode(b"\x0325.E-1", true, false), Ok(2.5));
        assert_eq!(decode(b"\x03-25.E+0", true, false), Ok(-25.0));
    }

    #[test]
    fn decimal_contents_are_canonical_and_read_back_as_the_same_float() {
        let mut next = seeded(7);
        for _ in 0..2_000 {
            let floats =
                [(f64::from_bits(next()), false), (f32::from_bits(next() as u32).into(), true)];
            for (value, single) in floats.into_iter().filter(|(value, _)| !value.is_nan()) {
                let mut out = [0; 32];
                let len = encode_decimal(value, single, &mut out);
                assert!(out[0] == 3 && len <= if single { 16 } else { 25 });
                assert_eq!(decode(&out[..len], true, single), Ok(value));
            }
        }
    }

    #[test]
    fn other_spellings_are_read_but_are_not_canonical() {
        for (value, contents) in [
            (24.0, &b"\x90\x01\x03"[..]),
            (192.0, b"\xa8\x01\x03"),
            (12.0, b"\x80\x00\x0c"),
            (3.0, b"\x80\x00\x00\x03"),
            (6.0, b"\x81\x00\x01\x03"),
            (6.0, b"\x83\x01\x01\x03"),
            (25.0, b"\x0125"),
            (2.5, b"\x022,5"),
            (-0.05, b"\x02  -.050"),
            (2.5, b"\x03+0,25e+01"),
            (2.5, b"\x0325E-1"),
            (250.0, b"\x03250.E+0"),
            (250.0, b"\x0325.E+1"),
            (25.0, b"\x0325.E0"),
        ] {
            assert_eq!(decode(contents, false, false), Ok(value));
            assert!(matches!(decode(contents, true, false), Err(NotCanonical(_))), "{contents:x?}");
        }
    }

    #[test]
    fn malformed_contents_are_invalid() {
        let cases = b"\x44|\x40\x00|\x00|\x041|\x80|\x80\x00|\x80\x00\x00|\xb0\x00\x01|\x83|\x83\x00\x01|\
            \x83\x02\x00\x01\x01|\x01|\x010|\x011.5|\x011 |\x0215|\x02.|\x031.5|\x031.E|\x03inf|\x031.E1x";
        for contents in cases.split(|&b| b == b'|') {
            assert!(matches!(decode(contents, false, false), Err(Invalid(_))), "{contents:x?}");
        }
    }

    #[test]
    fn what_rounds_to_zero_or_infinity_is_out_of_range() {
        let cases = b"\x81\x04\x00\x01|\x81\xfb\xcd\x01|\x81\x03\xca\x3f\xff\xff\xff\xff\xff\xff|\x031.E309|\
            \x031.E-400|\x031.E99999999999999999999999999999999999999999999|\x83\x11AAAAAAAAAAAAAAAAA\x01";
        for contents in cases.split(|&b| b == b'|') {
            assert_eq!(decode(contents, false, false), Err(OutOfRange), "{contents:x?}");
        }
        assert_eq!(decode(b"\x81\xfb\xcc\x03", true, false), Ok(5e-324));
        assert_eq!(decode(b"\x81\x00\x80\x01", true, true), Err(OutOfRange));
        assert_eq!(decode(b"\x031.E39", true, true), Err(OutOfRange));
    }

    #[test]
    fn rounding_agrees_with_the_casts_of_rust() {
        let mut next = seeded(5);
        for _ in 0..20_000 {
            // Few set bits make ties common.
            let mantissa = (0..4).fold(0u128, |sum, _| sum | 1 << (next() % 127));
            let contents = [&[0x80, 0][..], &mantissa.to_be_bytes()].concat();
            assert_eq!(decode(&contents, false, false), Ok(mantissa as f64));
            assert_eq!(decode(&contents, false, true), Ok((mantissa as f32).into()));

            let value = f64::from_bits((860 + next() % 300) << 52 | next() >> 12);
            let mut out = [0; 32];
            let len = encode(value, &mut out);
            assert_eq!(decode(&out[..len], true, false), Ok(value));
            assert_eq!(decode(&out[..len], true, true), in_range((value as f32).into()));
        }
    }

    #[test]
    fn decimals_round_as_the_parser_of_rust_does() {
        let mut next = seeded(6);
        for _ in 0..5_000 {
            let len = [1 + next() % 25, 1 + next() % 900][usize::from(next().is_multiple_of(16))];
            let digit = |_| char::from(b'0' + (next() % 10) as u8);
            let digits: alloc::string::String = (0..len).map(digit).collect();
            let reach = [50, 340][next() as usize % 2];
            let exponent = (next() % (2 * reach)) as i64 - reach as i64;
            // The exact digits of a tie between two `f32`, which are also those of an `f64`.
            let low = f32::from_bits(next() as u32 % 0x7f7f_ffff);
            let tie = f64::from(low).midpoint(low.next_up().into());
            for text in [format!("1.{digits}E{exponent}"), format!("{tie:.200E}")] {
                let contents = format!("\x03{text}");
                let read = |single| decode(contents.as_bytes(), false, single);
                assert_eq!(read(false), in_range(text.parse().unwrap()), "{text}");
                assert_eq!(read(true), in_range(text.parse::<f32>().unwrap().into()), "{text}");
            }
        }
    }

    #[test]
    fn a_distant_decimal_digit_breaks_a_tie() {
        let tie = format!("\x029007199254740993.{}", "0".repeat(2000));
        assert_eq!(decode(tie.as_bytes(), false, false), Ok(9_007_199_254_740_992.0));
        assert_eq!(decode((tie + "1").as_bytes(), false, false), Ok(9_007_199_254_740_994.0));
    }
}
