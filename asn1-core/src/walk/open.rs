//! Open types whose variant a key selects.
//!
//! The struct that holds both turns the key into a variant's index and leaves that in the call.
//! So the key passes through any container without the container knowing of it.

use super::value::{self, descend_reading, descend_writing};
use super::{Decode, Decoding, Encode, Side};
use crate::codec::{Call, Decoder, Encoder, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Field, Kind, Table};

/// What a key selects when no variant lists it.
pub const UNKNOWN: u16 = u16::MAX;

/// A field that can be compared with keys of type `K`.
#[diagnostic::on_unimplemented(
    message = "a key field of type `{Self}` cannot be compared with keys of type `{K}`",
    note = "name the type of the keys on the enum, as in `#[asn1(open = {Self})]`"
)]
pub trait Matches<K> {
    fn matches(&self, key: K) -> bool;
}

#[diagnostic::do_not_recommend]
impl<K: PartialEq<F>, F: ?Sized> Matches<K> for F {
    #[inline(always)]
    fn matches(&self, key: K) -> bool {
        key == *self
    }
}

/// An open type with keys of type `K`, or a container of one.
#[diagnostic::on_unimplemented(
    message = "`defined_by` needs an open type, and `{Self}` does not hold one",
    note = "mark the enum `#[asn1(open)]` and give its variants a `key`, or remove `defined_by`"
)]
pub trait Keyed<S: Side, K> {
    fn __select(key: &(impl Matches<K> + ?Sized)) -> u16;
}

/// Lets `key` select the variant of the open type in the next member, a `T`.
#[inline(always)]
pub fn select<T: Keyed<Decoding, K> + ?Sized, K>(
    call: &Call,
    key: &(impl Matches<K> + ?Sized),
) -> bool {
    call.selected.set(T::__select(key));
    true
}

/// The index of the variant that the key has selected.
#[inline(always)]
pub fn selected<'de, D: Decoder<'de>>(d: &D) -> usize {
    d.context().selected.get().into()
}

/// Checks that the key selects the variant at hand.
#[inline(always)]
pub fn expect<E: Encoder>(e: &E, selected: u16) -> Step {
    e.call().check_selected(selected, e.position())
}

/// Writes the variant at `index`, whose value `inner` writes given its field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with<E: Encoder>(
    e: &mut E,
    c: &Constraints<'_>,
    table: &Table,
    index: usize,
    inner: impl FnOnce(&mut E, Field<'static>) -> Step,
) -> Step {
    let leave = |e: &E| e.call().leave_member(table.names, index);
    expect(e, index as u16).map_err(|Fail| leave(e))?;
    descend_writing(e)?;
    let nest = if c.kind == Kind::BareOpen { None } else { Some(e.begin_open()) };
    inner(e, table.entries[index].field).map_err(|Fail| leave(e))?;
    if let Some(nest) = nest {
        e.end_open(nest);
    }
    *e.depth() += 1;
    // The value may hold open types of its own, and the next element of a list needs ours.
    e.call().selected.set(index as u16);
    Ok(())
}

#[inline]
pub fn write<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    c: &Constraints<'_>,
    table: &Table,
    index: usize,
    value: &T,
) -> Step {
    if !value.__is_present() {
        return Err(e.fail(ErrorKind::MissingField, ABSENT));
    }
    write_with(
        e,
        c,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e, field| value::write_as(e, table, field, value),
    )
}

const ABSENT: &str = "this variant stands for an absent value, and here one must be present";

/// The error for an `absent` variant in a place that needs a value.
#[inline]
pub fn refuse_absent<E: Encoder>(e: &E) -> Fail {
    e.fail(ErrorKind::MissingField, ABSENT)
}

#[inline]
pub fn write_unknown<E: Encoder, T: Encode>(e: &mut E, c: &Constraints<'_>, value: &T) -> Step {
    expect(e, UNKNOWN)?;
    if !value.__is_present() {
        return Err(refuse_absent(e));
    }
    value.__write(e, T::__SHAPE.field.tag, c)
}

/// Reads the variant at `index`, whose value `inner` reads given its field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_with<'de, D: Decoder<'de>, T>(
    d: &mut D,
    c: &Constraints<'_>,
    table: &Table,
    index: usize,
    inner: impl FnOnce(&mut D, Field<'static>) -> Step<T>,
) -> Step<T> {
    descend_reading(d)?;
    let nest = if c.kind == Kind::BareOpen { Ok(None) } else { d.begin_open().map(Some) };
    if let Ok(nest) = nest
        && let Ok(value) = inner(d, table.entries[index].field)
        && nest.is_none_or(|nest| d.end_open(nest).is_ok())
    {
        *d.depth() += 1;
        d.context().selected.set(index as u16);
        return Ok(value);
    }
    Err(d.context().leave_member(table.names, index))
}

#[inline]
pub fn read<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    c: &Constraints<'_>,
    table: &Table,
    index: usize,
) -> Step<T> {
    read_with(
        d,
        c,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, field| value::read_as(d, table, field),
    )
}

#[inline]
pub fn read_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    c: &Constraints<'_>,
    table: &Table,
    index: usize,
    value: &mut T,
) -> Step {
    read_with(
        d,
        c,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, field| value::read_into_as(d, table, field, value),
    )
}

#[inline(always)]
pub fn refuse_key<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::UnknownKey, "no variant has this key, and there is no `unknown` variant")
}

#[inline(always)]
pub fn refuse_present<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::KeyMismatch, "a value is present, and its key allows none")
}

#[inline(always)]
pub fn refuse_missing<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::MissingField, "the value is absent, and its key requires one")
}
