//! A REAL that need not fit a float.

use super::{Decoder, Encoder, RawContents, RuleId, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, RealForm, Tag};
use crate::types::Real;

/// Whether `rules` send this type as a float of IEEE 754, and not as the contents of X.690.
fn is_float(rules: RuleId, c: &Constraints<'_>) -> bool {
    matches!(rules, RuleId::Oer | RuleId::Coer)
        && matches!(c.detail().real, RealForm::Binary32 | RealForm::Binary64)
}

pub(crate) fn write<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: &Real) -> Step {
    match value.as_float() {
        Some(float) => e.real(tag, c, float),
        None if is_float(E::RULES, c) => Err(e.fail(
            ErrorKind::Constraint,
            "the REAL is outside its constraint: it is no float of base 2",
        )),
        None => e.exact_real(tag, c, value),
    }
}

pub(crate) fn read<'de, D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Real> {
    let at = d.position();
    let real = if is_float(D::RULES, c) { d.real(tag, c)?.into() } else { d.exact_real(tag, c)? };
    d.context().charge(real.as_bytes().len(), at)?;
    Ok(real)
}

pub(super) fn read_contents<'de, D: Decoder<'de>>(d: &mut D, tag: Tag) -> Step<Real> {
    d.contents(tag, |found: RawContents<'de, '_>, ()| {
        found.contiguous(|contents| {
            Real::from_contents(contents, D::RULES.is_canonical())
                .map_err(|fault| super::real::refuse(&found, fault))
        })
    })
}
