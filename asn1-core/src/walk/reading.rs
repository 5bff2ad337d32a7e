//! The steps that read the members of a SEQUENCE or SET. They know no member's type.
//!
//! An inlined walk returns at the first failure. A compact one goes on, and its steps do nothing
//! from then on, so that a member is one call and no branch. A compact step also leaves a member
//! for the next step to end.

use core::borrow::BorrowMut;

use super::compact::{Cursor, with_members};
use super::strategy::{Strategy, Usage, needs_table};
use super::value::{descend_reading, enter_explicit, wraps};
use crate::codec::{Additions, Decoder, Fail, Step, Take};
use crate::spec::{Constraints, Head, Members, Table, Tag};

/// In place of the cursor's next member: visit each in turn, and read those that stand next.
pub(super) const EVERY: u16 = u16::MAX;

/// A SEQUENCE, a SET or an extension group that is being read.
pub struct Reading<'a, 'de: 'a, D: Decoder<'de>, M: Strategy> {
    pub(super) d: &'a mut D,
    pub(super) frame: M::Held<'a, D::Frame>,
    pub(super) cursor: Cursor,
    /// What ends the member at hand, and its explicit tag.
    member: Option<D::Level>,
    explicit: Option<D::Level>,
    /// Where the member at hand starts.
    pub(super) start: usize,
}

impl<'a, 'de, D: Decoder<'de>, M: Strategy> Reading<'a, 'de, D, M> {
    #[inline(always)]
    pub(super) fn new(d: &'a mut D, frame: M::Held<'a, D::Frame>, cursor: Cursor) -> Self {
        Self { d, frame, cursor, member: None, explicit: None, start: 0 }
    }

    /// Begins a SEQUENCE or SET.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(d: &mut D, tag: Tag, cursor: &Cursor) -> Step<D::Frame> {
        descend_reading(d)?;
        with_members!(cursor, D::RULES, M, |table, _| d.begin_sequence(tag, table))
    }

    /// The same in a compact walk.
    #[inline(never)]
    pub(super) fn begin_compact(
        d: &'a mut D,
        tag: Tag,
        head: &Head,
        names: &'static str,
        table: &'static Table,
    ) -> Self {
        let cursor = Cursor::compact(head, names, table, D::RULES);
        let frame = Self::open(d, tag, &cursor).unwrap_or_default();
        Self::new(d, M::own(frame), cursor)
    }

    /// Begins the next member, and says whether it is present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin_member<const OPTIONAL: bool>(&mut self) -> Step<bool> {
        if M::LEFT_OUT {
            self.cursor.look_up(0);
            Ok(false)
        } else if !M::COMPACT {
            self.open_member::<OPTIONAL>()
        } else if const { needs_table(D::RULES) } {
            // The table says whether it is optional, so one copy serves.
            self.next_member::<true>()
        } else {
            self.next_member::<OPTIONAL>()
        }
    }

    #[inline(never)]
    fn next_member<const OPTIONAL: bool>(&mut self) -> Step<bool> {
        // In PER and OER only an addition needs ending, and no required member follows one. So a
        // required member need not end the previous one.
        if OPTIONAL {
            self.end_previous()?;
        } else if self.d.context().has_failed() {
            return Err(Fail);
        }
        self.cursor.advance(OPTIONAL);
        self.open_member::<OPTIONAL>()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_member<const OPTIONAL: bool>(&mut self) -> Step<bool> {
        if const { !OPTIONAL && !needs_table(D::RULES) } {
            return Ok(true);
        }
        let Self { d, frame, cursor, .. } = self;
        let frame: &mut D::Frame = frame.borrow_mut();
        self.member =
            with_members!(cursor, D::RULES, M, |table, at| d.begin_member(frame, table, at))?;
        // An absent member has constraints too, for its DEFAULT.
        let outer = if const { needs_table(D::RULES) } {
            cursor.look_up(D::tag_shift(frame))
        } else {
            Tag::NONE
        };
        if self.member.is_none() {
            return Ok(false);
        }
        if const { D::RULES.is_canonical() } {
            self.start = d.position();
        }
        if const { wraps(D::RULES) } && !outer.is_none() {
            self.explicit = Some(enter_explicit::<D, M>(d, outer)?);
        }
        Ok(true)
    }

    /// The usage of the member at hand. Without a table, its constraints are `c`.
    #[inline(always)]
    pub(super) fn usage(&self, c: &'static Constraints<'static>) -> Usage<'static, M> {
        self.cursor.usage(D::RULES, c)
    }

    /// Ends the explicit tag of the member at hand, if it has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_explicit(&mut self) -> Step {
        if const { wraps(D::RULES) }
            && let Some(level) = self.explicit.take()
        {
            return self.d.end_explicit(level);
        }
        Ok(())
    }

    /// Ends a member that is present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_member<const OPTIONAL: bool>(&mut self) -> Step {
        if const { M::COMPACT || (!OPTIONAL && !needs_table(D::RULES)) } {
            return Ok(());
        }
        self.close_member()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_member(&mut self) -> Step {
        self.end_explicit()?;
        let Some(level) = self.member.take() else { return Ok(()) };
        let member = with_members!(self.cursor, D::RULES, M, |table, at| table.member(at));
        self.d.end_member(member, level)
    }

    /// Fails if a compact walk has failed, and otherwise ends the member before.
    #[inline(always)]
    pub(super) fn end_previous(&mut self) -> Step {
        if self.d.context().has_failed() { Err(Fail) } else { self.close_member() }
    }

    /// Passes the unknown additions, and gives them to `take` if there are any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn additions(&mut self, take: impl Take<'de, (), Additions>) -> Step<bool> {
        if M::LEFT_OUT {
            return Ok(false);
        } else if M::COMPACT {
            self.end_previous()?;
            self.cursor.advance(true);
        }
        let Self { d, frame, cursor, .. } = self;
        let frame: &mut D::Frame = frame.borrow_mut();
        let found = with_members!(cursor, D::RULES, M, |table, at| d
            .unknown_additions(frame, table, at, take));
        Ok(found?.is_some())
    }

    /// Ends the members, which an inlined walk has `completed` or not. If one has failed, adds it
    /// to the path of the error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_members(&mut self, completed: bool) -> Step {
        match if M::COMPACT { self.end_previous().is_ok() } else { completed } {
            true => Ok(()),
            false if M::COMPACT && self.cursor.begun == 0 => Err(Fail),
            false => Err(self.cursor.blame(self.d.context())),
        }
    }

    /// Ends the members, and then the SEQUENCE or SET.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end(&mut self, completed: bool) -> Step {
        let ended = self.end_members(completed);
        let Self { d, frame, cursor, .. } = self;
        let frame: &mut D::Frame = frame.borrow_mut();
        if const { wraps(D::RULES) } && ended.is_err() {
            d.explain_members(frame, cursor.table);
        }
        ended?;
        with_members!(cursor, D::RULES, M, |table, _| d.end_sequence(frame, table))?;
        *d.depth() += 1;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn end_compact(&mut self) -> Step {
        self.end(true)
    }
}
