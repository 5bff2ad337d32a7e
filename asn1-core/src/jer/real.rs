//! The JSON of a REAL (X.697 23).

use alloc::{format, string::String};

use super::parser::Parser;
use crate::codec::{Step, real_text};
use crate::error::ErrorKind;
use crate::spec::{Constraints, RealForm};
use crate::types::Real;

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

pub(super) fn read_float(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<f64> {
    read(parser, |text, _| real_text::float(text, c))
}

pub(super) fn read_exact(parser: &mut Parser<'_, '_>, c: &Constraints<'_>) -> Step<Real> {
    read(parser, |text, base_10| real_text::exact(text, base_10, c))
}

pub(super) fn write(value: &Real, c: &Constraints<'_>) -> Result<String, &'static str> {
    match c.detail().real {
        _ if !value.is_decimal() => Err("a JSON number would round this REAL of base 2"),
        RealForm::Decimal(_) => Ok(format!("{value}")),
        _ => Ok(format!(r#"{{"base10Value":{value}}}"#)),
    }
}
