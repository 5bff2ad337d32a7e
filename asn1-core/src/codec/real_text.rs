//! A REAL as a decimal number, which is how the text rules send it.

use super::real::{TOO_FINE, TOO_LARGE};
use crate::spec::{Constraints, RealForm};
use crate::types::{Real, real};

/// Whether the decimal digits of a REAL stand for the nearest `f32`.
pub(crate) fn is_single(c: &Constraints<'_>) -> bool {
    c.width == 32 || matches!(c.detail().real, RealForm::Binary32)
}

/// The float that is the number `text` to its last digit.
pub(crate) fn float(text: &str, c: &Constraints<'_>) -> Result<f64, &'static str> {
    let real = if is_single(c) { text.parse::<f32>().map(f64::from) } else { text.parse() };
    let is_zero = || !text.split(['e', 'E']).take(1).flat_map(str::bytes).any(|digit| digit > b'0');
    match real.ok().filter(|real| real.is_finite() && (*real != 0.0 || is_zero())) {
        Some(real) if real::holds(real, text) => Ok(real),
        Some(_) => Err(TOO_FINE),
        None => Err(TOO_LARGE),
    }
}

/// A number is of base 10 if it is marked so, its type has no other base, or no float holds it.
pub(crate) fn exact(text: &str, base_10: bool, c: &Constraints<'_>) -> Result<Real, &'static str> {
    let is_held = |nearest: f64| nearest.is_finite() && real::holds(nearest, text);
    let is_decimal = match c.detail().real {
        RealForm::Binary32 | RealForm::Binary64 => false,
        RealForm::Decimal(_) => true,
        RealForm::Plain => base_10 || !text.parse().is_ok_and(is_held),
    };
    if is_decimal { text.parse().map_err(|_| TOO_LARGE) } else { float(text, c).map(Real::from) }
}
