//! The members of a SEQUENCE that come in another order than that of its definition, which
//! [`Allow::MEMBER_ORDER`] admits.
//!
//! The walk still asks for each member in turn, and the decoder first moves to where that one is.

use super::{element, header, sequence};
use crate::allow::Allow;
use crate::codec::{Context, Step};
use crate::error::ErrorKind;
use crate::spec::{Members, Role, Table, Tag, Untagged};

/// The tag, start and end of each element from `at` on.
fn elements(
    bytes: &[u8],
    mut at: usize,
    table: impl Members,
) -> impl Iterator<Item = (Tag, usize, usize)> {
    core::iter::from_fn(move || {
        let (tag, _) = header::parse_tag_among(table, bytes, at)
            .ok()
            .filter(|_| element::follows(bytes, at))?;
        let end = header::skip(bytes, at).ok()?;
        Some((tag, core::mem::replace(&mut at, end), end))
    })
}

/// Where the elements from `start` on stop.
pub(super) fn stop(bytes: &[u8], start: usize) -> usize {
    elements(bytes, start, &Table::EMPTY).last().map_or(start, |(.., end)| end)
}

/// Whether the members are known to come in turn, or one has a tag that no order explains.
fn are_in_turn(bytes: &[u8], start: usize, table: impl Members) -> bool {
    let (mut next, mut in_turn) = (0, true);
    for (tag, ..) in elements(bytes, start, table) {
        let is_unknown = |index: &usize| {
            let member = table.member(*index);
            (member.role == Role::UnknownAdditions || member.untagged == Untagged::ExtensibleChoice)
                && sequence::misplaced(table, *index, tag, false).is_none()
        };
        let known = sequence::upcoming(table, next).find(|index| table.claims(*index, tag));
        match (known, sequence::upcoming(table, next).find(is_unknown)) {
            (Some(index), _) => next = index + 1,
            (None, Some(index)) if table.member(index).role == Role::UnknownAdditions => {
                // With a member's UNIVERSAL tag, it may be that member or a newer one.
                if table.owner(tag).is_some() && in_turn {
                    return true;
                }
                next = index;
            }
            (None, Some(index)) => next = index + 1,
            (None, None) if table.owner(tag).is_none() && !table.head().extensible => return true,
            // So is the second member of a group, whose order within the group is not known here.
            (None, None) => in_turn = false,
        }
    }
    in_turn
}

/// Whether the element with `tag` can be the member at `index`.
fn is_candidate(
    table: impl Members,
    index: usize,
    (shift, grouped): (u32, bool),
    tag: Tag,
) -> bool {
    match table.member(index).untagged {
        Untagged::ExtensibleChoice if !grouped && table.owner(tag) == Some(index) => true,
        _ => sequence::claims(table, index, shift, tag),
    }
}

/// Whether the member at `other` is a required one with the same single tag as that at `index`.
/// Such members keep their order among themselves.
fn is_twin(table: impl Members, index: usize, other: usize) -> bool {
    let (one, other) = (table.member(index), table.member(other));
    [one, other].iter().all(|member| !member.optional && member.untagged == Untagged::No)
        && one.tag == other.tag
}

/// Whether the tags tell which element is the member at `index`, and it is there if it must be.
fn is_told_apart(bytes: &[u8], start: usize, table: impl Members, index: usize) -> bool {
    let (member, all) = (table.member(index), 0..table.head().len.into());
    let mut found = 0;
    for (tag, ..) in elements(bytes, start, table)
        .filter(|(tag, ..)| is_candidate(table, index, (0, false), *tag))
    {
        let is_rival =
            |other| other != index && table.claims(other, tag) && !is_twin(table, index, other);
        if table.is_shared(index, tag) || all.clone().any(is_rival) {
            return false;
        }
        found += 1;
    }
    match (member.untagged, member.role) {
        (Untagged::Remainder, _) => false,
        (_, Role::Group) => true,
        _ if member.optional => found <= 1,
        _ => found == all.filter(|other| is_twin(table, index, *other)).count().max(1),
    }
}

/// The bytes of the elements from `start` on, plus one, if they are to be looked up; otherwise 0.
#[cold]
#[inline(never)]
pub(super) fn survey(bytes: &[u8], start: usize, table: impl Members) -> usize {
    let stop = stop(bytes, start);
    let is_shuffled = !element::follows(bytes, stop)
        && !are_in_turn(bytes, start, table)
        && (0..table.head().len.into()).all(|index| is_told_apart(bytes, start, table, index));
    if is_shuffled { stop - start + 1 } else { 0 }
}

/// Where the member at `index` is, or where the elements stop if it is absent; and the bytes that
/// it takes. A group takes none: its own members do.
#[cold]
#[inline(never)]
pub(super) fn seek(
    bytes: &[u8],
    start: usize,
    table: impl Members,
    index: usize,
    place: (u32, bool),
) -> (usize, usize) {
    let earlier_twins = (0..index).filter(|other| is_twin(table, index, *other)).count();
    let mut candidates =
        elements(bytes, start, table).filter(|(tag, ..)| is_candidate(table, index, place, *tag));
    match candidates.nth(earlier_twins) {
        Some((_, at, _)) if table.member(index).role == Role::Group => (at, 0),
        Some((_, at, end)) => (at, end - at),
        None => (stop(bytes, start), 0),
    }
}

/// Where the elements stop, if all are taken. `left` is what the members have left of [`survey`].
#[cold]
#[inline(never)]
pub(super) fn finish(cx: &Context<'_>, bytes: &[u8], start: usize, left: usize) -> Step<usize> {
    if left > 1 {
        return Err(cx.fail(ErrorKind::Duplicate, "a member comes twice", start));
    }
    Ok(stop(bytes, start))
}

/// Names the fault in the error at hand, if that is due to the order of the elements.
#[cold]
#[inline(never)]
pub(super) fn explain(cx: &Context<'_>, bytes: &[u8], start: usize, table: impl Members) {
    if let Some((ErrorKind::UnexpectedTag, offset)) = cx.failure()
        && !cx.allows(Allow::MEMBER_ORDER)
        && elements(bytes, start, table).any(|(_, at, _)| at + cx.base.get() == offset)
        && survey(bytes, start, table) > 0
    {
        cx.suggest(Allow::MEMBER_ORDER);
    }
}
