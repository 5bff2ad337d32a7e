//! What compact steps know of a type. In PER and OER that is only its head, so a compact program
//! holds no table of members.

use super::strategy::{Usage, needs_table};
use crate::codec::{Call, Fail, RuleId};
use crate::spec::{Form, Head, Member, Members, Role, Table, Tag, Untagged};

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
}

impl Cursor {
    #[inline(always)]
    pub(super) fn new(head: &Head, names: &'static str, table: &'static Table) -> Self {
        Self { table, outline: Outline::new(*head), names, index: 0, next: 0, begun: 0 }
    }

    /// Moves a compact walk on to the next member.
    #[inline(always)]
    pub(super) fn advance(&mut self, optional: bool) {
        self.outline.optionals += u16::from(self.outline.optional);
        self.outline.optional = optional;
        (self.index, self.next, self.begun) = (self.next, self.next + 1, self.begun + 1);
    }

    /// The usage of the member at hand, in a group whose automatic tags are `shift` places later.
    #[inline(always)]
    pub(super) fn usage<M>(&self, shift: u32) -> Usage<'static, M> {
        let field = self.table.entries[usize::from(self.index)].field.shifted(shift);
        Usage::new(field.tag, field.constraints)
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
