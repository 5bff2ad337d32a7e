//! One value, with its explicit tag.

use crate::codec::{Decoder, Encoder, Fail, RuleId, Step};
use crate::spec::{Field, Tag};
use crate::walk::{Decode, Encode};

#[inline(always)]
fn is_wrapped(rules: RuleId, field: Field<'_>) -> bool {
    rules.family() == RuleId::Ber && !field.outer.is_none()
}

/// `value`, unless it only stands in for one that has failed.
#[inline(always)]
pub fn checked<'de, D: Decoder<'de>, T>(d: &D, value: T) -> Step<T> {
    if d.context().has_failed() { Err(Fail) } else { Ok(value) }
}

/// Reads a value by shared code.
#[inline(always)]
pub fn read<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    if const { T::__TOTAL } {
        let value = gather(d, field);
        checked(d, value)
    } else if is_wrapped(D::RULES, field) {
        read_wrapped(d, field)
    } else {
        T::__read_shared(d, field.tag, field.constraints)
    }
}

fn read_wrapped<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    let nest = begin_explicit(d, field.outer)?;
    let value = T::__read_shared(d, field.tag, field.constraints)?;
    end_explicit(d, nest).map(|()| value)
}

/// Reads a value of a total type, which after a failure is a placeholder.
#[inline(always)]
pub fn gather<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> T {
    if is_wrapped(D::RULES, field) {
        gather_wrapped(d, field)
    } else {
        T::__gather(d, field.tag, field.constraints)
    }
}

fn gather_wrapped<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> T {
    let nest = begin_explicit(d, field.outer);
    let value = T::__gather(d, field.tag, field.constraints);
    let _ = nest.and_then(|nest| end_explicit(d, nest));
    value
}

#[inline(never)]
pub fn read_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    field: Field<'_>,
    value: &mut T,
) -> Step {
    let wrapped = is_wrapped(D::RULES, field);
    let nest = if wrapped { Some(begin_explicit(d, field.outer)?) } else { None };
    value.__read_into(d, field.tag, field.constraints)?;
    nest.map_or(Ok(()), |nest| end_explicit(d, nest))
}

#[inline(never)]
fn begin_explicit<'de, D: Decoder<'de>>(d: &mut D, tag: Tag) -> Step<D::Nest> {
    checked(d, ())?;
    d.begin_explicit(tag)
}

#[inline(never)]
fn end_explicit<'de, D: Decoder<'de>>(d: &mut D, nest: D::Nest) -> Step {
    checked(d, ())?;
    d.end_explicit(nest)
}

/// Writes a value by shared code.
#[inline(always)]
pub fn write<E: Encoder, T: Encode + ?Sized>(e: &mut E, field: Field<'_>, value: &T) -> Step {
    let nest = is_wrapped(E::RULES, field).then(|| open_explicit(e, field.outer));
    value.__write_shared(e, field.tag, field.constraints)?;
    if let Some(nest) = nest {
        close_explicit(e, nest);
    }
    Ok(())
}

#[inline(never)]
fn open_explicit<E: Encoder>(e: &mut E, tag: Tag) -> E::Nest {
    e.begin_explicit(tag)
}

#[inline(never)]
fn close_explicit<E: Encoder>(e: &mut E, nest: E::Nest) {
    e.end_explicit(nest);
}
