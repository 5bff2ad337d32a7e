//! The steps that read a SEQUENCE or SET.

use super::place::{Code, Place, constraints_of, names_of, needs_table, with_table};
use super::value::{checked, gather, read, read_into};
use crate::codec::{Additions, Decoder, Fail, Found, Step};
use crate::kept::UnknownAdditions;
use crate::spec::{Constraints, Field, Head, Table, Tag};
use crate::walk::Decode;
use crate::walk::sequence::Reading;
use crate::walk::value::descend_reading;

#[inline(always)]
pub(in crate::walk) fn begin<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    table: &'static Table,
) -> Reading<'de, D> {
    start(d, tag, table.head, names_of(table), needs_table(D::RULES).then_some(table))
}

#[inline(never)]
fn start<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    head: Head,
    names: &'static str,
    table: Option<&'static Table>,
) -> Reading<'de, D> {
    start_here(d, tag, head, names, table)
}

#[inline(always)]
pub(super) fn start_here<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    head: Head,
    names: &'static str,
    table: Option<&'static Table>,
) -> Reading<'de, D> {
    let place = Place::of(head, names, table);
    let frame = checked(d, ())
        .and_then(|()| descend_reading(d))
        .and_then(|()| with_table!(D::RULES, place, |table| d.begin_sequence(tag, table)));
    Reading { frame: frame.ok(), grouped: false, place }
}

/// Ends the member at hand. If it has failed, adds its name to the path and ends the frame.
#[inline(always)]
fn settle<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) {
    if let Some(nest) = r.place.open.take()
        && !d.context().has_failed()
    {
        let _ = d.end_member(r.place.member(D::RULES), nest);
    }
    if d.context().has_failed() && r.frame.take().is_some() {
        d.context().leave_member(r.place.names, r.place.sketch.1.index());
    }
}

/// The same, before a step that is not shared, or before a walk gives up.
#[inline(never)]
pub(in crate::walk) fn pause<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) {
    settle(d, r);
}

/// Moves on to a member, and says whether it is there to be read.
#[inline(never)]
pub(super) fn enter<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>, code: Code) -> bool {
    enter_here(d, r, code)
}

#[inline(always)]
pub(super) fn enter_here<'de, D: Decoder<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
) -> bool {
    settle(d, r);
    r.place.sketch.1 = code;
    if let Some(frame) = &mut r.frame {
        let nest =
            with_table!(D::RULES, r.place, |table| d.begin_member(frame, table, code.index()));
        r.place.open = nest.unwrap_or(None);
    }
    r.place.open.is_some()
}

#[inline(always)]
pub(super) fn field<'de, D: Decoder<'de>>(
    r: &Reading<'de, D>,
    c: &'static Constraints<'static>,
) -> Field<'static> {
    r.place.field(D::RULES, r.frame.as_ref().map_or(0, D::tag_shift), c)
}

#[inline(always)]
pub(in crate::walk) fn read_member<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step<T> {
    let (code, c) = (Code::new(table, index), constraints_of(D::RULES, table, index));
    if const { T::__TOTAL } { Ok(sticky(d, r, code, c)) } else { fallible(d, r, code, c) }
}

/// A required member is only absent after a failure. An absent `Option` is its placeholder.
#[inline(never)]
fn sticky<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
) -> T {
    if enter(d, r, code) || !T::__TRAITS.optional {
        gather(d, field(r, c))
    } else {
        T::__assemble(d, Tag::NONE)
    }
}

fn fallible<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
) -> Step<T> {
    let value = if enter(d, r, code) {
        read(d, field(r, c))
    } else if T::__TRAITS.optional && !d.context().has_failed() {
        T::__absent(d)
    } else {
        Err(Fail)
    };
    pause(d, r);
    value
}

#[inline(always)]
pub(in crate::walk) fn read_member_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    value: &mut T,
) {
    overwrite(d, r, Code::new(table, index), constraints_of(D::RULES, table, index), value);
}

#[inline(never)]
fn overwrite<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    c: &'static Constraints<'static>,
    value: &mut T,
) {
    if enter(d, r, code) {
        let _ = read_into(d, field(r, c), value);
    } else if T::__TRAITS.optional
        && !d.context().has_failed()
        && let Ok(absent) = T::__absent(d)
    {
        *value = absent;
    }
}

/// Moves on to the unknown additions, and gives what `keep` makes of them.
#[inline(never)]
pub(in crate::walk) fn rest<'de, D: Decoder<'de>, T>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
    keep: impl FnOnce(Found<'de, '_>, Additions) -> Step<T>,
) -> Option<T> {
    pause(d, r);
    r.place.sketch.1 = code;
    let frame = r.frame.as_mut()?;
    with_table!(D::RULES, r.place, |table| d.rest(frame, table, code.index(), keep)).unwrap_or(None)
}

#[inline(always)]
pub(in crate::walk) fn read_rest<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
) -> UnknownAdditions<S> {
    UnknownAdditions {
        kept: rest(d, r, code, |found, additions| Ok((additions, S::__store(found)?))),
    }
}

/// Passes over the unknown additions. They have no field, and so no name in a path.
#[inline(always)]
pub(in crate::walk) fn skip_rest<'de, D: Decoder<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    code: Code,
) {
    rest(d, r, code, |_, _| Ok(()));
}

#[inline(never)]
pub(in crate::walk) fn end<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>) -> Step {
    settle(d, r);
    let frame = r.frame.as_mut().ok_or(Fail)?;
    if !r.grouped {
        with_table!(D::RULES, r.place, |table| d.end_sequence(frame, table))?;
        *d.depth() += 1;
    }
    Ok(())
}
