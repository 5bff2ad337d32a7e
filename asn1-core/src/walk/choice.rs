//! The alternatives of a CHOICE.

use super::value::{self, descend_reading, descend_writing};
use super::{Decode, Encode, octets_of, shared};
use crate::codec::{Decoder, Encoder, Found, Step};
use crate::kept::UnknownAlternative;
use crate::spec::{Constraints, Field, Members, Table, Tag};

pub use super::shared::choice::refuse_unknown;

/// Writes the alternative at `index`, whose value `inner` writes given its field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with<E: Encoder>(
    e: &mut E,
    table: &Table,
    index: usize,
    inner: impl FnOnce(&mut E, Field<'static>) -> Step,
) -> Step {
    let entry = &table.entries[index];
    descend_writing(e)?;
    let nest = e.begin_alternative(table, index);
    if inner(e, entry.field).is_err() || e.check_member(table, index, &nest).is_err() {
        return Err(e.call().leave_member(table.names, index));
    }
    e.end_alternative(entry.member, nest);
    *e.depth() += 1;
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    table: &Table,
    index: usize,
    value: &T,
) -> Step {
    if const { E::COMPACT } && !table.head.hot {
        return shared::choice::write(e, table, index, value);
    }
    write_with(
        e,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e, field| value::write(e, field, value),
    )
}

#[inline]
pub fn write_unknown<E: Encoder, S: Encode>(
    e: &mut E,
    table: &Table,
    unknown: &UnknownAlternative<S>,
) -> Step {
    e.unknown_alternative(table, unknown.kept, octets_of(&unknown.bytes))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_enum<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, c: &Constraints<'_>) -> Step<T> {
    if const { D::COMPACT && !T::__TABLE.head.hot && T::__TOTAL } {
        let value = T::__gather(d, Tag::NONE, c);
        return shared::checked(d, value);
    } else if const { D::COMPACT && !T::__TABLE.head.hot } {
        return by_shared_steps::<D, T, T>(d, |d, index| T::__read_variant(d, c, index));
    }
    descend_reading(d)?;
    let index = d.choice(T::__TABLE)?;
    T::__read_variant(d, c, index)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_enum_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    c: &Constraints<'_>,
    value: &mut T,
) -> Step {
    if const { D::COMPACT && !T::__TABLE.head.hot } {
        return by_shared_steps::<D, T, ()>(d, |d, index| value.__read_variant_into(d, c, index));
    }
    descend_reading(d)?;
    let index = d.choice(T::__TABLE)?;
    value.__read_variant_into(d, c, index)
}

/// Runs `read` with the index of an alternative of `T`, which shared steps begin and end.
#[inline(always)]
fn by_shared_steps<'de, D: Decoder<'de>, T: Decode<'de>, V>(
    d: &mut D,
    read: impl FnOnce(&mut D, usize) -> Step<V>,
) -> Step<V> {
    let value = {
        let s = &mut shared::total::choice::<D, T>(d, true);
        shared::checked(s.d, ())?;
        read(s.d, s.index)?
    };
    shared::checked(d, value)
}

/// Reads the alternative at `index`, whose value `inner` reads given its field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_with<'de, D: Decoder<'de>, T>(
    d: &mut D,
    table: &Table,
    index: usize,
    inner: impl FnOnce(&mut D, Field<'static>) -> Step<T>,
) -> Step<T> {
    let entry = &table.entries[index];
    if const { D::COMPACT } && !table.head.hot {
        return inner(d, entry.field);
    }
    if let Ok(nest) = d.begin_alternative(entry.member)
        && let Ok(value) = inner(d, entry.field)
        && d.end_alternative(entry.member, nest).is_ok()
    {
        *d.depth() += 1;
        return Ok(value);
    }
    Err(d.context().leave_member(table.names, index))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    table: &Table,
    index: usize,
) -> Step<T> {
    read_with(
        d,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, field| value::read_as(d, table, field),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    table: &Table,
    index: usize,
    value: &mut T,
) -> Step {
    read_with(
        d,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, field| value::read_into_as(d, table, field, value),
    )
}

/// Reads a variant that `value` is not.
#[inline]
pub fn replace<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    c: &Constraints<'_>,
    index: usize,
    value: &mut T,
) -> Step {
    *value = T::__read_variant(d, c, index)?;
    Ok(())
}

#[inline]
pub fn read_unknown<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    table: impl Members,
) -> Step<UnknownAlternative<S>> {
    *d.depth() += 1;
    d.unknown_alternative(table, |found: Found<'de, '_>, kept| {
        Ok(UnknownAlternative { kept, bytes: S::__store(found)? })
    })
}

#[inline]
pub fn read_unknown_into<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    table: &Table,
    unknown: &mut UnknownAlternative<S>,
) -> Step {
    *d.depth() += 1;
    d.unknown_alternative(table, |found: Found<'de, '_>, kept| {
        unknown.bytes.__store_into(found).map(|()| unknown.kept = kept)
    })
}
