//! The XML of a REAL (X.680 21.6). Both rules write the canonical form (X.693 9.2).

use alloc::{format, string::String};

use super::parser::Parser;
use crate::codec::{Step, real_text};
use crate::error::ErrorKind;
use crate::spec::Constraints;
use crate::types::Real;

const EXPECTED: &str =
    "expected a number, `<PLUS-INFINITY/>`, `<MINUS-INFINITY/>` or `<NOT-A-NUMBER/>`";

/// The number `text` as one digit, a point, a fraction and an exponent. `None` if it is no number.
fn normalised(text: &str) -> Option<String> {
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let exponent = exponent.parse::<i128>().ok()?;
    if whole.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let significant = digits.trim_start_matches('0');
    let power = exponent.checked_add(significant.len() as i128 - 1 - fraction.len() as i128)?;
    Some(match significant.trim_end_matches('0').split_at_checked(1) {
        None => format!("{sign}0"),
        Some((first, "")) => format!("{sign}{first}.0E{power}"),
        Some((first, later)) => format!("{sign}{first}.{later}E{power}"),
    })
}

pub(super) fn write_float(value: f64, c: &Constraints<'_>) -> String {
    let single = real_text::is_single(c) && f64::from(value as f32) == value;
    let shortest = if single { format!("{:e}", value as f32) } else { format!("{value:e}") };
    normalised(&shortest).unwrap_or_else(|| {
        String::from(match value {
            f64::INFINITY => "<PLUS-INFINITY/>",
            f64::NEG_INFINITY => "<MINUS-INFINITY/>",
            _ => "<NOT-A-NUMBER/>",
        })
    })
}

/// `None` for one of base 2 that no float holds.
pub(super) fn write_exact(value: &Real, c: &Constraints<'_>) -> Option<String> {
    match value.as_float() {
        Some(float) => Some(write_float(float, c)),
        None => normalised(&format!("{value}")),
    }
}

/// `convert` is given the text of a number, and `write` gives the canonical text of its result.
fn read<T: From<f64>>(
    parser: &mut Parser<'_, '_>,
    convert: impl FnOnce(&str) -> Result<T, &'static str>,
    write: impl FnOnce(&T) -> Option<String>,
) -> Step<T> {
    let at = parser.pos;
    if parser.peek_past_space()?.is_some() {
        let special = parser.empty_element(EXPECTED, |name| match name {
            "PLUS-INFINITY" => Some(f64::INFINITY),
            "MINUS-INFINITY" => Some(f64::NEG_INFINITY),
            "NOT-A-NUMBER" => Some(f64::NAN),
            _ => None,
        });
        return special?.map(T::from).ok_or_else(|| parser.refuse(EXPECTED, at));
    }
    parser.token()?;
    let written = str::from_utf8(parser.last().trim_ascii()).unwrap_or_default();
    let number = normalised(written).ok_or_else(|| parser.refuse(EXPECTED, at))?;
    let value = convert(&number).map_err(|text| parser.cx.fail(ErrorKind::Overflow, text, at))?;
    if parser.is_canonical && write(&value).is_none_or(|own| own != written) {
        parser.basic_only("canonical XER writes a REAL in its fewest digits, as in `1.5E0`", at)?;
    }
    Ok(value)
}

pub(super) fn read_float(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<f64> {
    read(parser, |text| real_text::float(text, c), |value| Some(write_float(*value, c)))
}

pub(super) fn read_exact(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<Real> {
    read(parser, |text| real_text::exact(text, false, c), |value| write_exact(value, c))
}
