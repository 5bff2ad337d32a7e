//! The JSON of a REAL that is no float.

use alloc::{format, string::String};

use crate::spec::{Constraints, RealForm};
use crate::types::{Real, ValueError, real};

pub(super) const BASE_10: &str = "expected a number, or an object with just `base10Value`";

/// The REAL of base 10 that `text` stands for: it was in a `base10Value`, its type has no other
/// base, or no float holds it. `None` if it is to be read as a float, as what is no number is.
pub(super) fn read(
    text: &str,
    base_10: bool,
    c: &Constraints<'_>,
) -> Option<Result<Real, ValueError>> {
    let nearest: f64 = text.parse().ok()?;
    let is_decimal = match c.detail().real {
        RealForm::Binary32 | RealForm::Binary64 => false,
        RealForm::Decimal(_) => true,
        RealForm::Plain => base_10 || !nearest.is_finite() || !real::holds(nearest, text),
    };
    is_decimal.then(|| text.parse())
}

pub(super) fn write(value: &Real, c: &Constraints<'_>) -> Result<String, &'static str> {
    match c.detail().real {
        _ if !value.is_decimal() => Err("a JSON number would round this REAL of base 2"),
        RealForm::Decimal(_) => Ok(format!("{value}")),
        _ => Ok(format!(r#"{{"base10Value":{value}}}"#)),
    }
}
