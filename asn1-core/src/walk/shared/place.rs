//! What the shared steps know of a SEQUENCE or SET, and of the member at hand.

use crate::codec::RuleId;
use crate::spec::{Constraints, Field, Head, Member, Members, Role, Table, Tag, Untagged};

/// Whether the members of a SEQUENCE are told apart by more than their place.
pub(super) const fn needs_table(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber | RuleId::Jer)
}

/// What rules without tags need of a member: its index, slot, role and whether it is optional.
#[derive(Clone, Copy)]
pub(in crate::walk) struct Code(u32);

impl Code {
    #[inline(always)]
    pub(in crate::walk) fn new(table: &Table, index: usize) -> Self {
        let member = table.entries[index].member;
        Self::of(index as u16, member.slot, member.optional, member.is_addition())
    }

    #[inline(always)]
    pub(super) fn of(index: u16, slot: u16, optional: bool, addition: bool) -> Self {
        let flags = u32::from(optional) | u32::from(addition) << 1;
        Self(flags | u32::from(index) << 2 | u32::from(slot) << 16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 as u16 >> 2)
    }

    #[inline(always)]
    fn member(self) -> Member {
        let role = if self.0 & 2 == 0 { Role::Root } else { Role::Addition };
        let slot = (self.0 >> 16) as u16;
        Member {
            tag: Tag::NONE,
            untagged: Untagged::No,
            role,
            optional: self.0 & 1 != 0,
            slot,
            nth: 0,
        }
    }
}

/// Stands in for a table, of which it knows the head and the member at hand.
#[derive(Clone, Copy)]
pub(super) struct Sketch(pub Head, pub Code);

impl Members for Sketch {
    #[inline(always)]
    fn head(self) -> Head {
        self.0
    }

    #[inline(always)]
    fn member(self, _: usize) -> Member {
        self.1.member()
    }

    fn claims(self, _: usize, _: Tag) -> bool {
        false
    }

    fn identifier(&self, _: usize) -> &str {
        ""
    }
}

/// Where a walk is in its SEQUENCE or SET. The inlined strategy never reads it.
pub(in crate::walk) struct Place<N> {
    pub(super) table: Option<&'static Table>,
    pub(super) names: &'static str,
    pub(super) sketch: Sketch,
    /// What the back end needs to end the member at hand, which the next step does.
    pub(super) open: Option<N>,
}

impl<N> Place<N> {
    #[inline(always)]
    pub(in crate::walk) fn new(rules: RuleId, table: &'static Table) -> Self {
        Self::of(table.head, names_of(table), needs_table(rules).then_some(table))
    }

    #[inline(always)]
    pub(super) fn of(head: Head, names: &'static str, table: Option<&'static Table>) -> Self {
        Self { table, names, sketch: Sketch(head, Code(0)), open: None }
    }

    #[inline(always)]
    pub(super) fn member(&self, rules: RuleId) -> Member {
        let code = self.sketch.1;
        self.table
            .filter(|_| needs_table(rules))
            .map_or(code.member(), |table| table.member(code.index()))
    }

    /// The field of the member at hand, whose constraints are `c`.
    #[inline(always)]
    pub(super) fn field(
        &self,
        rules: RuleId,
        shift: u32,
        c: &'static Constraints<'static>,
    ) -> Field<'static> {
        let entry = self
            .table
            .filter(|_| needs_table(rules))
            .and_then(|table| table.entries.get(self.sketch.1.index()));
        entry.map_or(Field { outer: Tag::NONE, tag: Tag::NONE, constraints: c }, |entry| {
            entry.field.shifted(shift)
        })
    }
}

#[inline(always)]
pub(super) fn names_of(table: &Table) -> &'static str {
    if cfg!(asn1_terse_errors) { "" } else { table.names }
}

/// The constraints to pass for a member: none if the step finds them in the table.
#[inline(always)]
pub(super) fn constraints_of(
    rules: RuleId,
    table: &Table,
    index: usize,
) -> &'static Constraints<'static> {
    if needs_table(rules) { Constraints::NONE } else { table.entries[index].field.constraints }
}

/// Evaluates `$call` with `$table` as the type's table, or as a sketch where that is enough.
macro_rules! with_table {
    ($rules:expr, $place:expr, |$table:ident| $call:expr) => {
        if const { super::place::needs_table($rules) } {
            $place.table.ok_or(Fail).and_then(|$table| $call)
        } else {
            let $table = $place.sketch;
            $call
        }
    };
}

pub(super) use with_table;
