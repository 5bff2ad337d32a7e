//! A REAL in a format of IEEE 754 (X.696 12.2 and 12.3).

use super::length::{self, Read, fail};
use crate::codec::{
    Context,
    real::{TOO_FINE, TOO_LARGE},
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, RealForm};

pub(super) const INEXACT: &str = "the REAL is outside its constraint: binary32 cannot hold it";

/// The octets of the format that `c` selects, if it selects one.
#[inline(always)]
pub(super) const fn octets(c: &Constraints<'_>) -> Option<usize> {
    match c.detail().real {
        RealForm::Binary32 => Some(4),
        RealForm::Binary64 => Some(8),
        _ => None,
    }
}

/// `value` in the format of so many `octets`, unless that would change it. There is one NaN.
#[inline]
pub(super) fn bits(value: f64, octets: usize) -> Option<u64> {
    match octets {
        4 if value.is_nan() => Some(0x7fc0_0000),
        4 => (f64::from(value as f32) == value).then(|| (value as f32).to_bits().into()),
        _ if value.is_nan() => Some(0x7ff8 << 48),
        _ => Some(value.to_bits()),
    }
}

/// Reads the format of so many `octets`, which an `f32` must hold if `single`.
#[inline]
pub(super) fn read<'de>(
    cx: &Context<'_>,
    rest: &'de [u8],
    octets: usize,
    single: bool,
) -> Read<'de, f64> {
    let (contents, after) = length::split(cx, rest, octets)?;
    let word = contents.iter().fold(0, |word, octet| word << 8 | u64::from(*octet));
    if octets == 4 {
        return Ok((f32::from_bits(word as u32).into(), after));
    }
    let value = f64::from_bits(word);
    let held = if single { f64::from(value as f32) } else { value };
    if (held == 0.0, held.is_infinite()) != (value == 0.0, value.is_infinite()) {
        return Err(fail(cx, ErrorKind::Overflow, TOO_LARGE, rest));
    }
    if held != value && !value.is_nan() {
        return Err(fail(cx, ErrorKind::Overflow, TOO_FINE, rest));
    }
    Ok((held, after))
}
