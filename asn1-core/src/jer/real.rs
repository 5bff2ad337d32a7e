//! The JSON of a REAL (X.697 23).

use alloc::{format, string::String};

use super::parser::Parser;
use crate::codec::Step;
use crate::codec::real::{TOO_FINE, TOO_LARGE};
use crate::error::ErrorKind;
use crate::spec::{Constraints, RealForm};
use crate::types::{Real, real};

const NUMBER: &str = "expected a number, or \"INF\", \"-INF\", \"NaN\" or \"-0\"";
const BASE_10: &str = "expected a number, or an object with just `base10Value`";

/// Reads a REAL. `convert` is given the text of a number, and whether that is a `base10Value`.
#[inline]
fn read<T: From<f64>>(
    parser: &mut Parser<'_, '_>,
    convert: impl FnOnce(&str, bool) -> Result<T, &'static str>,
) -> Step<T> {
    let (at, is_object) = (parser.pos, parser.peek() == b'{');
    if parser.peek() == b'"' {
        let special = parser.with_str(|text| match text {
            "INF" => Some(f64::INFINITY),
            "-INF" => Some(f64::NEG_INFINITY),
            "NaN" => Some(f64::NAN),
            "-0" => Some(-0.0),
            _ => None,
        });
        return special?.map(T::from).ok_or_else(|| parser.refuse(NUMBER, at));
    } else if is_object && !parser.enter("base10Value")? {
        return Err(parser.unexpected(BASE_10));
    }
    let value = convert(parser.number(NUMBER)?, is_object);
    if is_object {
        parser.leave(BASE_10)?;
    }
    value.map_err(|text| parser.cx.fail(ErrorKind::Overflow, text, at))
}

fn float(text: &str, c: &Constraints<'_>) -> Result<f64, &'static str> {
    let real = if super::is_single(c) { text.parse::<f32>().map(f64::from) } else { text.parse() };
    let is_zero = || !text.split(['e', 'E']).take(1).flat_map(str::bytes).any(|digit| digit > b'0');
    match real.ok().filter(|real| real.is_finite() && (*real != 0.0 || is_zero())) {
        Some(real) if real::holds(real, text) => Ok(real),
        Some(_) => Err(TOO_FINE),
        None => Err(TOO_LARGE),
    }
}

pub(super) fn read_float(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<f64> {
    read(parser, |text, _| float(text, c))
}

/// A number is of base 10 if it is a `base10Value`, its type has no other base, or no float holds it.
pub(super) fn read_exact(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<Real> {
    read(parser, |text, base_10| {
        let is_held = |nearest: f64| nearest.is_finite() && real::holds(nearest, text);
        let is_decimal = match c.detail().real {
            RealForm::Binary32 | RealForm::Binary64 => false,
            RealForm::Decimal(_) => true,
            RealForm::Plain => base_10 || !text.parse().is_ok_and(is_held),
        };
        if is_decimal {
            text.parse().map_err(|_| TOO_LARGE)
        } else {
            float(text, c).map(Real::from)
        }
    })
}

pub(super) fn write(value: &Real, c: &Constraints<'_>) -> Result<String, &'static str> {
    match c.detail().real {
        _ if !value.is_decimal() => Err("a JSON number would round this REAL of base 2"),
        RealForm::Decimal(_) => Ok(format!("{value}")),
        _ => Ok(format!(r#"{{"base10Value":{value}}}"#)),
    }
}
