//! The element with the name of a type, which XER puts around some values (X.680 16.2).
//!
//! The walk tells the back end the type of each message and each field. The back end knows whether
//! that stands in a place that has such an element.

use super::side::Side;
use super::traits::Described;
use crate::codec::{Decoder, Encoder, Step};
use crate::spec::{Constraints, Form, Table, XmlType};

/// `T` where it is used with the constraints `c`.
#[inline]
pub(crate) fn of<S: Side, T: Described<S> + ?Sized>(c: &Constraints<'_>) -> XmlType<'static> {
    const { XmlType::of(T::__SHAPE) }.constrained(c, const { T::__SHAPE.named })
}

/// The type of a variant with fields.
pub(super) const fn of_fields(table: &Table) -> XmlType<'static> {
    if matches!(table.head.form, Form::Set) { XmlType::SET } else { XmlType::SEQUENCE }
}

/// Runs `step`, which writes a value of `ty`.
#[inline]
pub(crate) fn writing<E: Encoder>(
    e: &mut E,
    ty: XmlType<'_>,
    is_message: bool,
    step: impl FnOnce(&mut E) -> Step,
) -> Step {
    let element = e.begin_typed(ty, is_message);
    step(e).map(|()| e.end_typed(element))
}

/// Runs `step`, which reads a value of `ty`.
#[inline]
pub(crate) fn reading<'de, D: Decoder<'de>, T>(
    d: &mut D,
    ty: XmlType<'_>,
    is_message: bool,
    step: impl FnOnce(&mut D) -> Step<T>,
) -> Step<T> {
    let element = d.begin_typed(ty, is_message)?;
    let value = step(d)?;
    d.end_typed(element).map(|()| value)
}
