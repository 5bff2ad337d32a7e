//! The members of a SEQUENCE or SET.
//!
//! Each function takes the type's table and a member's index, both constants, so that once it is
//! inlined only the code for that member is left.

use super::default::Fallback;
use super::shared::{self, Code, Place};
use super::value::{self, descend_reading, descend_writing};
use super::{Decode, Decoding, Described, Encode, Encoding};
use crate::codec::{Additions, Decoder, Encoder, Fail, Found, Presence, Step};
use crate::error::ErrorKind;
use crate::kept::UnknownAdditions;
use crate::spec::{Field, MAX_MEMBERS, Role, Table, Tag};

/// The unknown additions of a value, if it has kept any.
pub type Kept<'a> = Option<(Additions, &'a [u8])>;

/// A SEQUENCE or SET that is being written.
pub struct Writing<'p, E: Encoder> {
    /// `None` once a shared step has failed.
    pub(super) frame: Option<E::Frame>,
    pub(super) presence: Presence<'p>,
    pub(super) place: Place<E::Nest>,
}

/// A SEQUENCE or SET that is being read.
pub struct Reading<'de, D: Decoder<'de>> {
    /// `None` once a shared step has failed.
    pub(super) frame: Option<D::Frame>,
    /// The frame is that of an extension group, which its parent closes.
    pub(super) grouped: bool,
    pub(super) place: Place<D::Nest>,
}

/// Runs `then` with a zeroed bit for each member of `table`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn with_words<T>(table: &Table, then: impl FnOnce(&mut [u64]) -> T) -> T {
    let (mut few, mut many);
    let words: &mut [u64] = if table.head.len <= 64 {
        few = [0; 1];
        &mut few
    } else {
        many = [0; MAX_MEMBERS / 64];
        &mut many
    };
    then(words)
}

/// A count of absent additions means nothing to other rules, and loses nothing.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sendable<E: Encoder>(unknown: Kept<'_>) -> Kept<'_> {
    unknown.filter(|(kept, bytes)| !bytes.is_empty() || kept.rules.family() == E::RULES.family())
}

/// Whether a group has anything to send (X.691 19.9).
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn group_is_present<G: Encode>(group: &Option<G>) -> bool {
    let table = &<G as Described<Encoding>>::__TABLES[0];
    group.as_ref().is_some_and(|group| {
        table.head.optionals < table.head.roots
            || with_words(table, |words| {
                group.__presence(words);
                words.iter().any(|word| *word != 0)
            })
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<'v, E: Encoder>(
    e: &mut E,
    tag: Tag,
    table: &'static Table,
    presence: impl FnOnce(&mut [u64]) -> Kept<'v>,
    members: impl FnOnce(&mut E, &mut Writing<'_, E>) -> Step,
) -> Step {
    with_words(
        table,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |words: &mut [u64]| {
            let unknown = sendable::<E>(presence(words));
            let presence = Presence { words, unknown };
            let mut w = if const { E::COMPACT } && !table.head.hot {
                shared::open(e, tag, table, presence)
            } else {
                descend_writing(e)?;
                let frame = Some(e.begin_sequence(tag, table, &presence)?);
                Writing { frame, presence, place: Place::new(E::RULES, table) }
            };
            members(e, &mut w)?;
            if const { E::COMPACT } && !table.head.hot {
                return shared::close(e, &mut w);
            }
            e.end_sequence(w.frame.ok_or(Fail)?, table);
            *e.depth() += 1;
            Ok(())
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_struct<E: Encoder, T: Encode + ?Sized>(e: &mut E, tag: Tag, value: &T) -> Step {
    write(
        e,
        tag,
        T::__TABLE,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |words: &mut [u64]| value.__presence(words),
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e: &mut E, w: &mut Writing<'_, E>| value.__write_members(e, w),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_member<E: Encoder, T: Encode + ?Sized>(
    e: &mut E,
    w: &mut Writing<'_, E>,
    table: &Table,
    index: usize,
    value: &T,
) -> Step {
    if const { E::COMPACT } && !table.head.hot {
        shared::write_member(e, w, table, index, value);
        return Ok(());
    }
    let (entry, frame) = (&table.entries[index], w.frame.as_mut().ok_or(Fail)?);
    let written = if value.__is_present() {
        let nest = e.begin_member(frame, table, index, &w.presence);
        let mut written = value::write(e, entry.field.shifted(E::tag_shift(frame)), value);
        if written.is_ok() {
            written = e.check_member(table, index, &nest);
        }
        if written.is_ok() {
            e.end_member(entry.member, nest);
        }
        written
    } else {
        value.__write_absent(e)
    };
    written.map_err(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |Fail| e.call().leave_member(table.names, index),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_group<E: Encoder, G: Encode>(
    e: &mut E,
    w: &mut Writing<'_, E>,
    table: &Table,
    index: usize,
    group: &Option<G>,
) -> Step {
    let member = table.entries[index].member;
    let Some(group) =
        group.as_ref().filter(|_| w.presence.get(Presence::place(table.head, member)))
    else {
        return Ok(());
    };
    let members = const { &<G as Described<Encoding>>::__TABLES[0] };
    if const { E::COMPACT } && !table.head.hot {
        shared::flush(e, w);
    }
    let parent = w.frame.as_mut().ok_or(Fail)?;
    with_words(members, |words| {
        group.__validate(e.call(), e.position())?;
        group.__presence(words);
        let presence = Presence { words, unknown: None };
        let nest = e.begin_member(parent, table, index, &w.presence);
        let frame = Some(e.begin_group(parent, member, members, &presence)?);
        let mut inner = Writing { frame, presence, place: Place::new(E::RULES, members) };
        group.__write_members(e, &mut inner)?;
        if const { E::COMPACT } && !members.head.hot {
            shared::flush(e, &mut inner);
        }
        e.end_group(parent, inner.frame.ok_or(Fail)?);
        e.end_member(member, nest);
        Ok(())
    })
    .map_err(|Fail| e.call().leave_member(table.names, index))
}

/// Writes the unknown additions, and whatever else the rules put at the end of the known ones.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_rest<E: Encoder>(
    e: &mut E,
    w: &mut Writing<'_, E>,
    table: &Table,
    index: usize,
) -> Step {
    if const { E::COMPACT } && !table.head.hot {
        shared::write_rest(e, w, Code::new(table, index));
        return Ok(());
    }
    e.rest(w.frame.as_mut().ok_or(Fail)?, table, &w.presence).map_err(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |Fail| e.call().leave_member(table.names, index),
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn begin<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    table: &'static Table,
) -> Step<Reading<'de, D>> {
    if const { D::COMPACT } && !table.head.hot {
        return Ok(shared::begin(d, tag, table));
    }
    descend_reading(d)?;
    Ok(Reading {
        frame: Some(d.begin_sequence(tag, table)?),
        grouped: false,
        place: Place::new(D::RULES, table),
    })
}

/// The last step of a walk. It comes before the value is put together, which saves a move.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn end<'de, D: Decoder<'de>>(d: &mut D, r: &mut Reading<'de, D>, table: &Table) -> Step {
    if const { D::COMPACT } && !table.head.hot {
        return shared::end(d, r);
    }
    if !r.grouped {
        d.end_sequence(r.frame.as_mut().ok_or(Fail)?, table)?;
        *d.depth() += 1;
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_struct<'de, D: Decoder<'de>, T: Decode<'de>>(d: &mut D, tag: Tag) -> Step<T> {
    if const { D::COMPACT && !T::__TABLE.head.hot && T::__TOTAL } {
        let value = T::__gather(d, tag, crate::spec::Constraints::NONE);
        return shared::checked(d, value);
    } else if const { D::COMPACT && !T::__TABLE.head.hot } {
        let r = &mut shared::begin(d, tag, T::__TABLE);
        return T::__read_members(d, r);
    }
    let mut r = begin(d, tag, T::__TABLE)?;
    T::__read_members(d, &mut r)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_struct_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    tag: Tag,
    value: &mut T,
) -> Step {
    if const { D::COMPACT && !T::__TABLE.head.hot } {
        let r = &mut shared::begin(d, tag, T::__TABLE);
        return value.__read_members_into(d, r);
    }
    let mut r = begin(d, tag, T::__TABLE)?;
    value.__read_members_into(d, &mut r)
}

/// Runs `read` with the member's field if it is present, and with `None` if not.
#[cfg_attr(not(debug_assertions), inline(always))]
fn member<'de, D: Decoder<'de>, T>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    read: impl FnOnce(&mut D, &mut D::Frame, Option<Field<'static>>) -> Step<T>,
) -> Step<T> {
    if const { D::COMPACT } && !table.head.hot {
        shared::pause(d, r);
    }
    let (entry, frame) = (&table.entries[index], r.frame.as_mut().ok_or(Fail)?);
    let nest = match entry.member.role {
        Role::Phantom => Ok(None),
        _ => d.begin_member(frame, table, index),
    };
    if let Ok(nest) = nest {
        let field = nest.is_some().then_some(entry.field.shifted(D::tag_shift(frame)));
        if let Ok(value) = read(d, frame, field) {
            match nest {
                None => return Ok(value),
                Some(nest) => {
                    if d.end_member(entry.member, nest).is_ok() {
                        return Ok(value);
                    }
                }
            }
        }
    }
    Err(d.context().leave_member(table.names, index))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_member<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step<T> {
    if const { D::COMPACT } && !table.head.hot && !T::__TRAITS.phantom {
        return shared::read_member(d, r, table, index);
    }
    member(
        d,
        r,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, _, field| match field {
            Some(field) => value::read(d, field),
            None => T::__absent(d),
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_member_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    value: &mut T,
) -> Step {
    if const { D::COMPACT } && !table.head.hot && !T::__TRAITS.phantom {
        shared::read_member_into(d, r, table, index, value);
        return Ok(());
    }
    member(
        d,
        r,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, _, field| match field {
            Some(field) => value::read_into(d, field, value),
            None => T::__absent(d).map(|absent| *value = absent),
        },
    )
}

/// X.690 11.5, X.696 31: canonical rules leave out a value that equals its DEFAULT.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn refuse_default<'de, D: Decoder<'de>>(
    d: &D,
    at: usize,
    is_default: impl FnOnce() -> bool,
) -> Step {
    if D::RULES.is_canonical() && is_default() {
        d.context().tolerate(
            ErrorKind::NotCanonical,
            "a value equal to its DEFAULT is sent",
            at,
        )?;
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_defaulted<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    default: impl Fallback<T>,
) -> Step<T> {
    member(
        d,
        r,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, _, field| {
            let (at, c) = (d.position(), table.entries[index].field.constraints);
            let Some(field) = field else { return default.make(d.context(), c, at) };
            let value = value::read_as(d, table, field)?;
            refuse_default(d, at, || default.equals::<Decoding>(&value, field.constraints))?;
            Ok(value)
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_defaulted_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    default: impl Fallback<T>,
    value: &mut T,
) -> Step {
    member(
        d,
        r,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, _, field| {
            let (at, c) = (d.position(), table.entries[index].field.constraints);
            let Some(field) = field else { return default.restore(d.context(), c, at, value) };
            value::read_into_as(d, table, field, value)?;
            refuse_default(d, at, || default.equals::<Decoding>(value, field.constraints))
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_group<'de, D: Decoder<'de>, G: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step<Option<G>> {
    group::<D, G, G>(d, r, table, index, |d, inner| {
        let at = d.position();
        let new = G::__read_members(d, inner)?;
        new.__validate(d.context(), at).map(|()| new)
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_group_into<'de, D: Decoder<'de>, G: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    value: &mut Option<G>,
) -> Step {
    let Some(old) = value else {
        return read_group(d, r, table, index).map(|new| *value = new);
    };
    let read = |d: &mut D, inner: &mut Reading<'de, D>| {
        let at = d.position();
        old.__read_members_into(d, inner)?;
        old.__validate(d.context(), at)
    };
    if group::<D, G, ()>(d, r, table, index, read)?.is_none() {
        *value = None;
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn group<'de, D: Decoder<'de>, G: Decode<'de>, T>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    read: impl FnOnce(&mut D, &mut Reading<'de, D>) -> Step<T>,
) -> Step<Option<T>> {
    member(
        d,
        r,
        table,
        index,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |d, parent, field| {
            let members = const { &<G as Described<Decoding>>::__TABLES[0] };
            let frame = match field {
                Some(_) => d.begin_group(parent, table.entries[index].member, members)?,
                None => None,
            };
            let Some(frame) = frame else { return Ok(None) };
            let mut inner =
                Reading { frame: Some(frame), grouped: true, place: Place::new(D::RULES, members) };
            let value = read(d, &mut inner)?;
            d.end_group(parent, inner.frame.ok_or(Fail)?);
            Ok(Some(value))
        },
    )
}

/// Passes over the unknown additions of a type that does not keep them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn skip_rest<'de, D: Decoder<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step {
    if const { D::COMPACT } && !table.head.hot {
        shared::skip_rest(d, r, Code::new(table, index));
        return Ok(());
    }
    d.rest(r.frame.as_mut().ok_or(Fail)?, table, index, |_: Found<'de, '_>, _| Ok(())).map(|_| ())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_rest<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
) -> Step<UnknownAdditions<S>> {
    if const { D::COMPACT } && !table.head.hot {
        return Ok(shared::read_rest(d, r, Code::new(table, index)));
    }
    let keep = |found: Found<'de, '_>, additions| Ok((additions, S::__store(found)?));
    match d.rest(r.frame.as_mut().ok_or(Fail)?, table, index, keep) {
        Ok(kept) => Ok(UnknownAdditions { kept }),
        Err(Fail) => Err(d.context().leave_member(table.names, index)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_rest_into<'de, D: Decoder<'de>, S: Decode<'de>>(
    d: &mut D,
    r: &mut Reading<'de, D>,
    table: &Table,
    index: usize,
    value: &mut UnknownAdditions<S>,
) -> Step {
    let old = value.kept.take();
    let keep = |found: Found<'de, '_>, additions| match old {
        Some((_, mut bytes)) => bytes.__store_into(found).map(|()| (additions, bytes)),
        None => Ok((additions, S::__store(found)?)),
    };
    if const { D::COMPACT } && !table.head.hot {
        value.kept = shared::rest(d, r, Code::new(table, index), keep);
        return Ok(());
    }
    let kept = d.rest(r.frame.as_mut().ok_or(Fail)?, table, index, keep);
    value.kept = kept.map_err(|Fail| d.context().leave_member(table.names, index))?;
    Ok(())
}
