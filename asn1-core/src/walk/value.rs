//! One value: its explicit tag, the user's own check, and the items of an ENUMERATED.

use core::fmt::Display;

use super::{Decode, Encode, shared};
use crate::codec::{Call, Decoder, Encoder, Found, Picked, Step};
use crate::error::ErrorKind;
use crate::kept::UnknownItem;
use crate::spec::{Constraints, Field, Items, Table, Tag};

/// Writes what `inner` does inside the explicit tag `outer`, unless that is [`Tag::NONE`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_wrapped<E: Encoder>(
    e: &mut E,
    outer: Tag,
    inner: impl FnOnce(&mut E) -> Step,
) -> Step {
    let nest = if outer.is_none() { None } else { Some(e.begin_explicit(outer)) };
    inner(e)?;
    if let Some(nest) = nest {
        e.end_explicit(nest);
    }
    Ok(())
}

/// Reads what `inner` does inside the explicit tag `outer`, unless that is [`Tag::NONE`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_wrapped<'de, D: Decoder<'de>, T>(
    d: &mut D,
    outer: Tag,
    inner: impl FnOnce(&mut D) -> Step<T>,
) -> Step<T> {
    let nest = if outer.is_none() { None } else { Some(d.begin_explicit(outer)?) };
    let value = inner(d)?;
    if let Some(nest) = nest {
        d.end_explicit(nest)?;
    }
    Ok(value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<E: Encoder, T: Encode + ?Sized>(e: &mut E, field: Field<'_>, value: &T) -> Step {
    write_wrapped(
        e,
        field.outer,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e| value.__write(e, field.tag, field.constraints),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, field: Field<'_>) -> Step<T> {
    read_wrapped(
        d,
        field.outer,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d| T::__read(d, field.tag, field.constraints),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    field: Field<'_>,
    value: &mut T,
) -> Step {
    read_wrapped(
        d,
        field.outer,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d| value.__read_into(d, field.tag, field.constraints),
    )
}

/// Writes a member of `table` by that type's strategy.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_as<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    table: &Table,
    field: Field<'_>,
    value: &T,
) -> Step {
    if const { E::COMPACT } && !table.head.hot {
        shared::write(e, field, value)
    } else {
        write(e, field, value)
    }
}

/// Reads a member of `table` by that type's strategy.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_as<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    table: &Table,
    field: Field<'_>,
) -> Step<T> {
    if const { D::COMPACT } && !table.head.hot { shared::read(d, field) } else { read(d, field) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_into_as<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    table: &Table,
    field: Field<'_>,
    value: &mut T,
) -> Step {
    if const { D::COMPACT } && !table.head.hot {
        shared::read_into(d, field, value)
    } else {
        read_into(d, field, value)
    }
}

/// Reads an OCTET STRING and checks its size.
#[inline]
pub fn read_octets<'de, D: Decoder<'de>, T>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    store: impl FnOnce(Found<'de, '_>) -> Step<T>,
) -> Step<T> {
    d.octets(
        tag,
        c,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |found: Found<'de, '_>, ()| {
            found.cx.check_size(c, found.len(), found.at)?;
            store(found)
        },
    )
}

/// Counts one level of nesting while encoding.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn descend_writing<E: Encoder>(e: &mut E) -> Step {
    let left = e.depth().checked_sub(1);
    *e.depth() = left.ok_or_else(|| e.call().too_deep(e.position()))?;
    Ok(())
}

/// Counts one level of nesting while decoding.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn descend_reading<'de, D: Decoder<'de>>(d: &mut D) -> Step {
    let Some(left) = d.depth().checked_sub(1) else {
        return Err(d.context().too_deep(d.position()));
    };
    *d.depth() = left;
    Ok(())
}

/// What a `validate` function returns.
#[diagnostic::on_unimplemented(
    message = "a `validate` function cannot return `{Self}`",
    note = "return `bool`, or `Result<(), E>` where `E: Display`"
)]
pub trait Verdict {
    fn check(self, call: &Call, at: usize) -> Step;
}

const INVALID: &str = "the type's `validate` function refused the value";

impl Verdict for bool {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        if self { Ok(()) } else { Err(call.fail(ErrorKind::Rejected, INVALID, at)) }
    }
}

impl<E: Display> Verdict for Result<(), E> {
    #[inline]
    fn check(self, call: &Call, at: usize) -> Step {
        self.map_err(|reason| call.fail_described(ErrorKind::Rejected, INVALID, &reason, at))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_item<E: Encoder>(e: &mut E, tag: Tag, items: Items<'_>, index: usize) -> Step {
    e.enumerated(tag, items, index);
    Ok(())
}

/// Reads an item: its index, or what the `unknown` variant is to hold.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_item<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    items: Items<'_>,
    keeps_unknown: bool,
) -> Step<Result<usize, UnknownItem>> {
    let at = d.position();
    match d.enumerated(tag, items)? {
        Picked::Known(index) => Ok(Ok(index)),
        Picked::Unknown { number, indexed } if keeps_unknown => {
            Ok(Err(UnknownItem { number, indexed }))
        }
        Picked::Unknown { .. } => {
            let text = "a newer item, and the enum has no `unknown` variant to keep it";
            Err(d.context().fail(ErrorKind::UnknownExtension, text, at))
        }
    }
}

#[inline]
pub fn write_unknown_item<E: Encoder>(e: &mut E, tag: Tag, item: &UnknownItem) -> Step {
    e.unknown_item(tag, item.number, item.indexed)
}

/// The error for a number that an `integer` enum does not name.
#[inline]
pub fn unnamed_number(call: &Call, at: usize) -> crate::codec::Fail {
    let text = "no variant has this number, and there is no `unknown` variant to keep it";
    call.fail(ErrorKind::Overflow, text, at)
}
