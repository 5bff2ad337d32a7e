//! Tells which member of a SEQUENCE, or which alternative, an element is (X.690 8.9 and 8.13).

use super::element;
use crate::codec::{Codec, Context, Step};
use crate::spec::{Members, Role, Tag, Untagged};

/// Whether the member can start with `tag`, when its automatic tags are `shift` places later.
pub(super) fn claims(table: impl Members, index: usize, shift: u32, tag: Tag) -> bool {
    match tag.number().checked_sub(shift) {
        Some(number) => table.claims(index, Tag::new(tag.class(), number)),
        None => false,
    }
}

/// The members from `first` on that could come next: up to the first that is required.
fn upcoming(table: impl Members, first: usize) -> impl Iterator<Item = usize> {
    (first..table.head().len.into())
        .take_while(move |index| *index == first || table.member(index - 1).optional)
}

/// Whether the element at `at` is the optional member at `index`.
#[inline(never)]
pub(super) fn is_member<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    table: impl Members,
    index: usize,
    shift: u32,
) -> Step<bool> {
    let tag = element::tag_at::<R>(cx, bytes, at)?;
    // A tag that nothing later can have is a newer alternative of an extensible CHOICE.
    let is_later =
        |later| claims(table, later, shift, tag) || table.member(later).role == Role::Rest;
    Ok(claims(table, index, shift, tag)
        || (table.member(index).untagged == Untagged::ExtensibleChoice
            && !upcoming(table, index + 1).any(is_later)))
}

/// Passes the unknown additions that start at `start`, and gives their end.
#[inline(never)]
pub(super) fn pass_unknown<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    start: usize,
    table: impl Members,
    rest: usize,
    depth: u32,
) -> Step<usize> {
    let mut at = start;
    while element::follows(bytes, at) {
        let tag = element::tag_at::<R>(cx, bytes, at)?;
        if upcoming(table, rest + 1).any(|later| table.claims(later, tag)) {
            break;
        }
        // X.680 25.6: an addition never has the tag of an optional member just before it, so
        // this would be a known member out of order, or sent twice.
        let is_reserved = |earlier: &usize| {
            let member = table.member(*earlier);
            table.head().automatic || (at == start && member.optional && !member.is_addition())
        };
        if (0..rest).rev().take_while(is_reserved).any(|earlier| table.claims(earlier, tag)) {
            return Err(cx.fail_tag(Tag::NONE, tag, at));
        }
        at = element::check::<R>(cx, bytes, at, depth)?;
    }
    Ok(at)
}

/// The index of the alternative at `at`; past the table if it is unknown and may be.
#[inline(never)]
pub(super) fn alternative<R: Codec>(
    cx: &Context<'_>,
    bytes: &[u8],
    at: usize,
    table: impl Members,
) -> Step<usize> {
    let tag = element::tag_at::<R>(cx, bytes, at)?;
    match table.owner(tag) {
        _ if tag.is_none() => element::read::<R>(cx, bytes, at, Tag::NONE).map(|_| usize::MAX),
        Some(index) => Ok(index),
        None if table.head().extensible => Ok(usize::MAX),
        None => Err(cx.fail_tag(Tag::NONE, tag, at)),
    }
}
