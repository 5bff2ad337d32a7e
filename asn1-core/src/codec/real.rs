//! A REAL as the contents octets of X.690, which is how most rules send it.

use super::{Decoder, Encoder, RawContents, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, RealForm, Tag};
use crate::types::real::{self, RealFault};

pub(crate) const TOO_LARGE: &str = "the REAL does not fit its Rust type";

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
    let single = c.width == 32;
    d.contents(tag, |found: RawContents<'de, '_>, ()| {
        found.gathered(|contents| {
            real::decode(contents, D::RULES.is_canonical(), single).map_err(|fault| match fault {
                RealFault::Invalid(text) => found.fail(ErrorKind::Malformed, text),
                RealFault::NotCanonical(text) => found.fail(ErrorKind::NotCanonical, text),
                RealFault::OutOfRange => found.fail(ErrorKind::Overflow, TOO_LARGE),
            })
        })
    })
}
