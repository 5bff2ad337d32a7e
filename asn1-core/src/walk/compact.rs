//! What compact steps know of a type. In PER and OER that is only its head, so a compact program
//! holds no table of members.

use super::strategy::{Usage, needs_table};
use crate::codec::{Call, Fail, RuleId};
use crate::spec::{Constraints, Form, Head, Member, Members, Role, Table, Tag, Untagged};

/// Stands in for a table. Members are counted in canonical order, and have automatic tags.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    head: Head,
    /// For a SEQUENCE or SET: whether the member at hand is optional, and how many were before it.
    optional: bool,
    optionals: u16,
}

impl Outline {
    #[inline(always)]
    pub(super) const fn new(head: Head) -> Self {
        Self { head, optional: false, optionals: 0 }
    }

    /// Whether an outline says all that `rules` need to know of a CHOICE.
    pub(super) const fn serves(rules: RuleId, head: Head) -> bool {
        !needs_table(rules) && head.ordered && (head.automatic || rules.counts_bits())
    }
}

impl Members for Outline {
    #[inline(always)]
    fn head(self) -> Head {
        Head { ordered: true, consecutive: true, ..self.head }
    }

    #[inline(always)]
    fn member(self, index: usize) -> Member {
        let nth = index as u16;
        let (role, slot) = match nth.checked_sub(self.head.roots) {
            Some(slot) => (Role::Addition, slot),
            None if self.head.form == Form::Choice => (Role::Root, nth),
            None => (Role::Root, self.optionals),
        };
        let (tag, optional) = (Tag::context(nth.into()), self.optional);
        Member { tag, untagged: Untagged::No, role, optional, slot, nth }
    }

    fn claims(self, index: usize, tag: Tag) -> bool {
        self.member(index).tag == tag
    }

    fn identifier(&self, _: usize) -> &str {
        ""
    }
}

/// The names of the members, which builds with terse errors leave out.
#[inline(always)]
pub(super) fn names_of(table: &Table) -> &'static str {
    if cfg!(asn1_terse_errors) { "" } else { table.names }
}

/// Where a walk is among the members of a SEQUENCE or SET.
pub(super) struct Cursor {
    /// Empty if the steps are compact and the rules need no table.
    pub table: &'static Table,
    pub outline: Outline,
    names: &'static str,
    /// The member at hand, as it is written in the type.
    pub index: u16,
    /// Compact steps count for themselves: the index of the next member, and how many have begun.
    pub next: u16,
    pub begun: u16,
    /// Where the rules need a table, the tag and the constraints that it has for that member.
    found: (Tag, &'static Constraints<'static>),
}

impl Cursor {
    #[inline(always)]
    pub(super) fn new(head: &Head, names: &'static str, table: &'static Table) -> Self {
        let (outline, found) = (Outline::new(*head), (Tag::NONE, Constraints::NONE));
        Self { table, outline, names, index: 0, next: 0, begun: 0, found }
    }

    /// The same in a compact step. If `rules` need the table, the head and the names are taken from
    /// it, so callers need not pass them.
    #[inline(always)]
    pub(super) fn compact(
        head: &Head,
        names: &'static str,
        table: &'static Table,
        rules: RuleId,
    ) -> Self {
        let (head, names) =
            if needs_table(rules) { (&table.head, names_of(table)) } else { (head, names) };
        Self::new(head, names, table)
    }

    /// Moves a compact walk on to the next member.
    #[inline(always)]
    pub(super) fn advance(&mut self, optional: bool) {
        self.outline.optionals += u16::from(self.outline.optional);
        self.outline.optional = optional;
        (self.index, self.next, self.begun) = (self.next, self.next + 1, self.begun + 1);
    }

    /// Finds the member at hand in the table, and gives its explicit tag. In a group, its
    /// automatic tag is `shift` places later.
    #[inline(always)]
    pub(super) fn look_up(&mut self, shift: u32) -> Tag {
        let field = self.table.entries[usize::from(self.index)].field().shifted(shift);
        self.found = (field.tag, field.constraints);
        field.outer
    }

    /// The usage of the member at hand. Where `rules` need no table, its constraints are `c`.
    #[inline(always)]
    pub(super) fn usage<M>(
        &self,
        rules: RuleId,
        c: &'static Constraints<'static>,
    ) -> Usage<'static, M> {
        let (tag, c) = if needs_table(rules) { self.found } else { (Tag::NONE, c) };
        Usage::new(tag, c)
    }

    /// Adds the member at hand to the path of the error.
    #[inline(always)]
    pub(super) fn blame(&self, call: &Call) -> Fail {
        call.add_to_error_path(self.names, self.index.into())
    }
}

/// Evaluates `$step` with the table of `$cursor` and the index of the member at hand, or with its
/// outline and its place in canonical order.
macro_rules! with_members {
    ($cursor:expr, $rules:expr, $strategy:ty, |$table:ident, $index:pat_param| $step:expr) => {
        if const { !<$strategy>::COMPACT || needs_table($rules) } {
            let ($table, $index) = ($cursor.table, usize::from($cursor.index));
            $step
        } else {
            let ($table, $index) = ($cursor.outline, usize::from($cursor.begun.wrapping_sub(1)));
            $step
        }
    };
}

pub(super) use with_members;
