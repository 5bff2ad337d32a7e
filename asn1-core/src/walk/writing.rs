//! The steps that write the members of a SEQUENCE or SET. They mirror those of `reading`.

use core::borrow::BorrowMut;

use super::compact::{Cursor, with_members};
use super::strategy::{Strategy, Usage, needs_table};
use super::value::{begin_explicit, descend_writing, wraps};
use crate::codec::{Encoder, Fail, Presence, Step};
use crate::spec::{Constraints, Head, Members, Table, Tag};

/// A SEQUENCE, a SET or an extension group that is being written.
pub struct Writing<'a, E: Encoder, M: Strategy> {
    pub(super) e: &'a mut E,
    pub(super) frame: M::Held<'a, E::Frame>,
    pub(super) cursor: Cursor,
    pub(super) presence: &'a Presence<'a>,
    /// What ends the member at hand, and its explicit tag.
    member: Option<E::Level>,
    explicit: Option<E::Level>,
}

impl<'a, E: Encoder, M: Strategy> Writing<'a, E, M> {
    #[inline(always)]
    pub(super) fn new(
        e: &'a mut E,
        frame: M::Held<'a, E::Frame>,
        cursor: Cursor,
        presence: &'a Presence<'a>,
    ) -> Self {
        Self { e, frame, cursor, presence, member: None, explicit: None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(e: &mut E, tag: Tag, at: &Cursor, bits: &Presence<'_>) -> Step<E::Frame> {
        descend_writing(e)?;
        with_members!(at, E::RULES, M, |table, _| e.begin_sequence(tag, table, bits))
    }

    #[inline(never)]
    pub(super) fn begin_compact(
        e: &'a mut E,
        tag: Tag,
        head: &Head,
        names: &'static str,
        table: &'static Table,
        presence: &'a Presence<'a>,
    ) -> Self {
        let cursor = Cursor::compact(head, names, table, E::RULES);
        let frame = Self::open(e, tag, &cursor, presence).unwrap_or_default();
        Self::new(e, M::own(frame), cursor, presence)
    }

    /// Whether the presence bit of the member at hand is set.
    #[inline(always)]
    fn is_marked(&self) -> bool {
        with_members!(self.cursor, E::RULES, M, |table, at| {
            self.presence.get(Presence::place(table.head(), table.member(at)))
        })
    }

    /// Begins the next member if it is `present`, and says whether it is. `None` leaves that to
    /// its presence bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin_member<const OPTIONAL: bool>(
        &mut self,
        present: Option<bool>,
    ) -> Step<bool> {
        if !M::COMPACT {
            Ok(self.open_if::<OPTIONAL>(present))
        } else if const { needs_table(E::RULES) } {
            self.next_member::<true>(present)
        } else {
            self.next_member::<OPTIONAL>((!OPTIONAL).then_some(true))
        }
    }

    #[inline(never)]
    fn next_member<const OPTIONAL: bool>(&mut self, present: Option<bool>) -> Step<bool> {
        self.end_previous()?;
        self.cursor.advance(OPTIONAL);
        Ok(self.open_if::<OPTIONAL>(present))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_if<const OPTIONAL: bool>(&mut self, present: Option<bool>) -> bool {
        let present = if let Some(present) = present { present } else { self.is_marked() };
        if present {
            self.open_member::<OPTIONAL>();
        }
        present
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_member<const OPTIONAL: bool>(&mut self) {
        // Without tags there is nothing before or after a required member.
        if const { !OPTIONAL && !needs_table(E::RULES) } {
            return;
        }
        let Self { e, frame, cursor, presence, .. } = self;
        let frame: &mut E::Frame = frame.borrow_mut();
        self.member = Some(with_members!(cursor, E::RULES, M, |table, at| {
            e.begin_member(frame, table, at, presence)
        }));
        if const { needs_table(E::RULES) } {
            let outer = cursor.look_up(E::tag_shift(frame));
            if const { wraps(E::RULES) } && !outer.is_none() {
                self.explicit = Some(begin_explicit::<E, M>(e, outer));
            }
        }
    }

    /// The usage of the member at hand. Without a table, its constraints are `c`.
    #[inline(always)]
    pub(super) fn usage(&self, c: &'static Constraints<'static>) -> Usage<'static, M> {
        self.cursor.usage(E::RULES, c)
    }

    /// Ends a member that is present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_member<const OPTIONAL: bool>(&mut self) -> Step {
        if const { M::COMPACT || (!OPTIONAL && !needs_table(E::RULES)) } {
            return Ok(());
        }
        self.close_member()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_member(&mut self) -> Step {
        if const { wraps(E::RULES) }
            && let Some(level) = self.explicit.take()
        {
            self.e.end_explicit(level);
        }
        let Some(level) = self.member.take() else { return Ok(()) };
        with_members!(self.cursor, E::RULES, M, |table, at| {
            self.e.check_member(table, at, &level)?;
            self.e.end_member(table.member(at), level);
        });
        Ok(())
    }

    /// Fails if a compact walk has failed, and otherwise ends the member before.
    fn end_previous(&mut self) -> Step {
        if self.e.call().has_failed() { Err(Fail) } else { self.close_member() }
    }

    /// Writes the unknown additions that the value has kept.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn additions(&mut self) -> Step {
        if M::COMPACT {
            self.end_previous()?;
            self.cursor.advance(true);
        }
        let Self { e, frame, cursor, presence, .. } = self;
        let frame: &mut E::Frame = frame.borrow_mut();
        with_members!(cursor, E::RULES, M, |table, _| e.unknown_additions(frame, table, presence))
    }

    /// Ends the members, which an inlined walk has `completed` or not. If one has failed, adds it
    /// to the path of the error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_members(&mut self, completed: bool) -> Step {
        match if M::COMPACT { self.end_previous().is_ok() } else { completed } {
            true => Ok(()),
            false if M::COMPACT && self.cursor.begun == 0 => Err(Fail),
            false => Err(self.cursor.blame(self.e.call())),
        }
    }

    /// Ends the members, and then the SEQUENCE or SET.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end(&mut self, completed: bool) -> Step {
        self.end_members(completed)?;
        let frame = core::mem::take(self.frame.borrow_mut());
        with_members!(self.cursor, E::RULES, M, |table, _| self.e.end_sequence(frame, table));
        *self.e.depth() += 1;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn end_compact(&mut self) -> Step {
        self.end(true)
    }
}
