//! Tells which member of a SEQUENCE, or which alternative, an element is (X.690 8.9 and 8.13).

use super::{element, header, untyped};
use crate::codec::{Backend, Context, Fail, Presence, Step, TERSE, Unpadded};
use crate::error::ErrorKind;
use crate::spec::{Form, Members, Role, Tag, Untagged};

/// Whether the member can start with `tag`, when its automatic tags are `shift` places later.
pub(super) fn claims(table: impl Members, index: usize, shift: u32, tag: Tag) -> bool {
    match tag.number().checked_sub(shift) {
        _ if shift == 0 => table.claims(index, tag),
        Some(number) => table.claims(index, Tag::new(tag.class(), number)),
        None => false,
    }
}

/// The members from `first` on that could come next: up to the first that is required.
pub(super) fn upcoming(table: impl Members, first: usize) -> impl Iterator<Item = usize> {
    (first..table.head().len.into())
        .take_while(move |index| *index == first || table.member(index - 1).optional)
}

/// The known member to which an element with `tag` belongs, though it stands in the `place` of an
/// extension. `is_first` if no other unknown element is before it there.
///
/// A UNIVERSAL tag tells a type and no member, so a newer peer may use it again in a SEQUENCE;
/// but not right after an optional member that has it (X.680 25.6).
pub(super) fn misplaced(
    table: impl Members,
    place: usize,
    tag: Tag,
    is_first: bool,
) -> Option<usize> {
    let owns = |index: &usize| *index != place && table.least_tag(*index, tag).is_some();
    if tag.class() != 0 || table.head().form != Form::Sequence {
        return (0..table.head().len.into()).find(owns);
    }
    let is_adjacent = |earlier: &usize| {
        let member = table.member(*earlier);
        is_first && member.optional && !member.is_addition()
    };
    (0..place).rev().take_while(is_adjacent).find(owns)
}

#[cold]
#[inline(never)]
fn out_of_place(cx: &Context<'_>, table: impl Members, index: usize, tag: Tag, at: usize) -> Fail {
    let (kind, fallback) = (ErrorKind::UnexpectedTag, "a member comes out of order, or twice");
    if TERSE {
        return cx.fail(kind, fallback, at);
    }
    // One of the two is empty.
    let (stored, spelt) = (Unpadded(table.identifier_at(index, tag)), table.spelling(index));
    cx.fail_described(
        kind,
        fallback,
        &format_args!("`{stored}{spelt}` comes out of order, or twice"),
        at,
    )
}

/// Whether another member than that at `index` may have the first identifier octet `id`.
#[inline(always)]
pub(super) fn may_be_another(table: impl Members, index: usize, id: u8) -> bool {
    id & 31 == 31
        || (0..table.head().len.into()).any(|other| {
            let member = table.member(other);
            other != index
                && (member.untagged != Untagged::No
                    || member.tag.octet() == id & !header::CONSTRUCTED)
        })
}

/// Whether the element at `at` is the member at `index`, whose automatic tags are `shift` places
/// later. If `table` is that of an extension group, `group` has its [`known_until`].
#[inline(never)]
pub(super) fn is_member<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    table: impl Members,
    index: usize,
    (shift, group): (u32, Option<usize>),
) -> Step<bool> {
    let member = table.member(index);
    let blame = |fail| if member.optional { cx.blame_holder() } else { fail };
    let tag = element::tag_at::<R>(cx, bytes, at, table).map_err(blame)?;
    let is_known = claims(table, index, shift, tag);
    if is_known || member.untagged != Untagged::ExtensibleChoice {
        return Ok(is_known);
    }
    // A tag that nothing later can have is a newer alternative of an extensible CHOICE.
    if member.optional {
        if upcoming(table, index + 1).any(|later| claims(table, later, shift, tag)) {
            return Ok(false);
        }
        // So could an unknown addition be, but never before a known one.
        let is_addition = |later| table.member(later).role == Role::UnknownAdditions;
        let until = match group {
            Some(until) if (index..table.head().len.into()).all(|it| table.member(it).optional) => {
                until
            }
            None if upcoming(table, index + 1).any(is_addition) => {
                known_until(bytes, at, table, index)
            }
            _ => usize::MAX,
        };
        if at >= until {
            return Ok(false);
        }
    }
    match misplaced(table, index, tag, true) {
        Some(known) => Err(blame(out_of_place(cx, table, known, tag, at))),
        None => Ok(true),
    }
}

/// Looks past unknown elements from `at` on, where the optional CHOICE or the group at `index` is
/// due, for one of a member that comes before the unknown additions. Gives where that starts, or 0.
/// The unknown elements before it can only be newer alternatives.
#[inline(never)]
pub(super) fn known_until(bytes: &[u8], mut at: usize, table: impl Members, index: usize) -> usize {
    let all = 0..usize::from(table.head().len);
    let known = (index..all.end).take_while(|it| table.member(*it).role != Role::UnknownAdditions);
    let may_be_newer = |it: &usize| {
        let member = table.member(*it);
        member.untagged == Untagged::ExtensibleChoice || member.role == Role::Group
    };
    let (mut room, mut until) = (known.clone().filter(may_be_newer).count(), 0);
    while element::follows(bytes, at)
        && let (Ok((tag, _)), Ok(end)) =
            (header::parse_tag_among(table, bytes, at), header::skip(bytes, at))
    {
        match known.clone().find(|it| table.claims(*it, tag)) {
            Some(later) if later > index => return at,
            Some(_) if table.member(index).role == Role::Group => (until, room) = (at, room + 1),
            None if room > 0 && misplaced(table, index, tag, true).is_none() => room -= 1,
            _ => break,
        }
        at = end;
    }
    until
}

/// Whether a group can start with `tag`, which may be that of a newer alternative.
#[inline(never)]
pub(super) fn may_start(group: impl Members, tag: Tag) -> bool {
    (0..group.head().len.into()).any(|index| group.claims(index, tag))
        || upcoming(group, 0).any(|it| group.member(it).untagged == Untagged::ExtensibleChoice)
}

/// Whether a decoder takes an unknown alternative with `tag` for one of the member at `index`.
#[cold]
pub(super) fn admits_alternative(table: impl Members, index: usize, tag: Tag) -> bool {
    let is_later = |later| table.claims(later, tag);
    misplaced(table, index, tag, true).is_none()
        && !(table.member(index).optional && upcoming(table, index + 1).any(is_later))
}

/// Whether a decoder takes all of `elements` for unknown additions, in a value with `presence`.
#[inline(never)]
pub(super) fn admits_additions(
    table: impl Members,
    presence: &Presence<'_>,
    elements: &[u8],
) -> bool {
    let head = table.head();
    let place =
        (0..head.len.into()).find(|index| table.member(*index).role == Role::UnknownAdditions);
    let place = place.unwrap_or(0);
    let is_absent = |index: &usize| {
        let member = table.member(*index);
        member.role == Role::Phantom
            || (member.optional && !presence.get(Presence::place(head, member)))
    };
    let takes_first = |index| {
        table.member(index).untagged == Untagged::ExtensibleChoice
            && known_until(elements, 0, table, index) > 0
    };
    if (0..place).rev().take_while(is_absent).any(takes_first) {
        return false;
    }
    let mut at = 0;
    while let (Ok((tag, _)), Ok(end)) =
        (header::parse_tag_among(table, elements, at), header::skip(elements, at))
    {
        // The first would be taken for a member that is absent just before it.
        let before = (0..place).rev().take_while(|index| at == 0 && is_absent(index));
        if misplaced(table, place, tag, at == 0).is_some()
            || before.chain(upcoming(table, place + 1)).any(|index| table.claims(index, tag))
        {
            return false;
        }
        at = end;
    }
    true
}

/// Passes the unknown additions that start at `start`, and gives their end.
#[inline(never)]
pub(super) fn pass_unknown<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    start: usize,
    table: impl Members,
    rest: usize,
    depth: u32,
) -> Step<usize> {
    let mut at = start;
    while element::follows(bytes, at) {
        let tag = element::tag_at::<R>(cx, bytes, at, table).map_err(|_| cx.blame_holder())?;
        if upcoming(table, rest + 1).any(|later| table.claims(later, tag)) {
            break;
        }
        if let Some(known) = misplaced(table, rest, tag, at == start) {
            out_of_place(cx, table, known, tag, at);
            return Err(cx.blame_holder());
        }
        at = untyped::check::<R>(cx, bytes, at, depth)?;
    }
    Ok(at)
}

/// The index of the alternative at `at`; past the table if it is unknown and may be.
#[inline(never)]
pub(super) fn alternative<R: Backend>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    table: impl Members,
) -> Step<usize> {
    let tag = element::tag_at::<R>(cx, bytes, at, table)?;
    match table.owner(tag) {
        _ if tag.is_none() => element::read::<R>(cx, bytes, at, Tag::NONE).map(|_| usize::MAX),
        Some(index) => Ok(index),
        None if table.head().extensible => Ok(usize::MAX),
        None => Err(cx.fail_tag(Tag::NONE, tag, at)),
    }
}
