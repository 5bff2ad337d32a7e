//! The members of a SEQUENCE or SET in rules that send their names, and so take them in any order.

use core::borrow::BorrowMut;

use super::fields::{At, FieldsMut};
use super::reading::{EVERY, Reading};
use super::strategy::Strategy;
use crate::codec::{Decoder, Step};
use crate::spec::Table;

/// Stands for the variant of an open member whose key has not been read.
pub(super) const NO_KEY: u16 = u16::MAX - 1;

/// An index that adds no member to the path of an error.
const NO_MEMBER: u16 = u16::MAX;

/// Reads the members in the order in which the back end gives them, and says whether it completed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill<'de, D: Decoder<'de>, M: Strategy>(
    fields: &mut impl FieldsMut<'de>,
    table: &'static Table,
    r: &mut Reading<'_, 'de, D, M>,
    selected: &mut [u16],
) -> bool {
    selected.fill(NO_KEY);
    // Most senders keep the written order, and in an inlined walk each name is then a constant.
    r.cursor.next = EVERY;
    let mut more = if M::COMPACT || table.summary.flattens { advance(r, table) } else { Ok(true) };
    loop {
        match more {
            Ok(true) if fields.fill::<D, M, false>(At::start(table), r, selected) => {}
            Ok(more) => return !more,
            Err(_) => return false,
        }
        more = advance(r, table);
    }
}

/// Whether to skip the member `at` in the pass [`EVERY`], which tries the members in declaration
/// order, because the input has another one next.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_passed_by<'de, D: Decoder<'de>, M: Strategy>(
    r: &mut Reading<'_, 'de, D, M>,
    at: At,
) -> bool {
    !M::COMPACT
        && r.cursor.next == EVERY
        && !r.d.is_next_member(r.frame.borrow_mut(), at.table, at.index)
}

/// Points the cursor at the next member, if there is one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn advance<'de, D: Decoder<'de>, M: Strategy>(
    r: &mut Reading<'_, 'de, D, M>,
    table: &'static Table,
) -> Step<bool> {
    if M::COMPACT { next_compact(r) } else { next(r, table) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn next<'de, D: Decoder<'de>, M: Strategy>(
    r: &mut Reading<'_, 'de, D, M>,
    table: &'static Table,
) -> Step<bool> {
    let found = r.d.next_member(r.frame.borrow_mut(), table);
    let index = found.inspect_err(|_| r.cursor.index = NO_MEMBER)?;
    Ok(index.map(|index| r.cursor.next = index as u16).is_some())
}

#[inline(never)]
fn next_compact<'de, D: Decoder<'de>, M: Strategy>(r: &mut Reading<'_, 'de, D, M>) -> Step<bool> {
    r.end_previous()?;
    next(r, r.cursor.table)
}

/// Leaves the open member `at` for later if its key has not `selected` a variant yet. If it does,
/// it says whether to go on.
#[inline]
pub(super) fn postpone<'de, D: Decoder<'de>, M: Strategy>(
    r: &mut Reading<'_, 'de, D, M>,
    at: At,
    selected: u16,
) -> Option<bool> {
    if M::LEFT_OUT {
        return None;
    }
    // Point the cursor at the member first, so that an error in skipping it names it.
    (r.cursor.index, r.cursor.begun) = (at.index as u16, r.cursor.begun.max(1));
    match r.d.postpone_member(r.frame.borrow_mut(), selected != NO_KEY) {
        Ok(false) => None,
        postponed => Some(postponed.is_ok()),
    }
}
