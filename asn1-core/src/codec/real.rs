//! A REAL as the contents octets of X.690, which is how most rules send it.

use super::{Decoder, Encoder, Fail, RawContents, Step};
use crate::error::ErrorKind;
use crate::short::PAYS;
use crate::spec::{Constraints, RealForm, Tag};
use crate::types::real::quick::{self, Quick};
use crate::types::real::{self, RealFault};

pub(crate) const TOO_LARGE: &str = "the REAL is too large or too small for the float that holds it";
pub(crate) const TOO_FINE: &str = "the REAL has more digits than its float holds";

/// The contents of `value` with their length, if `E` has a quick path and it takes them.
#[inline(always)]
pub(crate) fn quick<E: Encoder>(c: &Constraints<'_>, value: f64) -> Option<Quick> {
    let is_binary = !matches!(c.detail().real, RealForm::Decimal(_));
    if PAYS && !E::COMPACT && is_binary { Quick::new(value) } else { None }
}

#[inline]
pub(crate) fn write<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: f64) {
    let mut contents = [0; 32];
    let len = match c.detail().real {
        RealForm::Decimal(write) => write(value, c.width == 32, &mut contents),
        _ => real::encode(value, &mut contents),
    };
    e.contents(tag, &contents[..len]);
}

#[inline]
pub(crate) fn read<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<f64> {
    let (single, canonical) = (c.width == 32, D::RULES.is_canonical());
    d.contents(tag, |found: RawContents<'de, '_>, ()| {
        if PAYS
            && !D::COMPACT
            && let Some(value) = found.slice().and_then(|contents| quick::decode(contents, single))
        {
            return Ok(value);
        }
        found.contiguous(|contents| match real::decode(contents, canonical, single) {
            // A decimal float is encoded with its shortest digits. Other digits would not encode to
            // the same bytes.
            Ok(_) if canonical && is_respelt(contents, c) => {
                Err(refuse(&found, RealFault::Inexact))
            }
            read => read.map_err(|fault| refuse(&found, fault)),
        })
    })
}

/// Whether the float for these canonical `contents` is written in base 10 with other digits.
#[inline]
pub(crate) fn is_respelt(contents: &[u8], c: &Constraints<'_>) -> bool {
    let (RealForm::Decimal(write), [3, ..]) = (c.detail().real, contents) else { return false };
    let (single, mut again) = (c.width == 32, [0; 32]);
    let len =
        real::decode(contents, true, single).map_or(0, |float| write(float, single, &mut again));
    again.get(..len) != Some(contents)
}

#[cold]
pub(super) fn refuse(found: &RawContents<'_, '_>, fault: RealFault) -> Fail {
    match fault {
        RealFault::Invalid(text) => found.fail(ErrorKind::Malformed, text),
        RealFault::NotCanonical(text) => found.fail(ErrorKind::NotCanonical, text),
        RealFault::OutOfRange => found.fail(ErrorKind::Overflow, TOO_LARGE),
        RealFault::Inexact => found.fail(ErrorKind::Overflow, TOO_FINE),
    }
}
