//! The members of a loaded table, as the back ends ask about them.

use super::index::SHORT;
use super::tables::{Body, Part, TableView, Tables};
use crate::spec::{Head, Member, Members, Role, Tag, Untagged};

impl Tables {
    /// The tag of `part`, or the least of all its alternatives.
    fn least_tag(&self, part: &Part) -> Option<Tag> {
        if part.member.untagged == Untagged::No {
            return Some(part.member.tag);
        }
        self.members(&part.place)?.parts.iter().filter_map(|part| self.least_tag(part)).min()
    }
}

impl TableView<'_> {
    /// The index of the member that is visited at `position`. See `Table::step`.
    #[inline(always)]
    pub fn step(&self, position: usize, textual: bool) -> usize {
        if textual && self.head.form == crate::spec::Form::Sequence {
            position
        } else {
            self.nth(position)
        }
    }
}

impl Members for &TableView<'_> {
    #[inline(always)]
    fn head(self) -> Head {
        *self.head
    }

    #[inline(always)]
    fn member(self, index: usize) -> Member {
        self.parts[index].member
    }

    fn claims(self, index: usize, tag: Tag) -> bool {
        self.parts.get(index).is_some_and(|part| match part.member.untagged {
            _ if part.member.role == Role::UnknownAdditions => false,
            Untagged::No => part.member.tag == tag,
            Untagged::Open | Untagged::Remainder => true,
            Untagged::Choice | Untagged::ExtensibleChoice => self
                .tables
                .members(&part.place)
                .is_some_and(|inner| (0..inner.parts.len()).any(|index| inner.claims(index, tag))),
        })
    }

    fn identifier(&self, index: usize) -> &str {
        self.parts.get(index).map_or("", |part| self.tables.name(part.name))
    }

    fn named(self, identifier: &str) -> Option<usize> {
        self.part_named(identifier).filter(|index| self.member(*index).is_named())
    }

    fn group_has(self, index: usize, identifier: &str) -> bool {
        let group = self.parts.get(index).and_then(|part| self.group(part));
        group.is_some_and(|group| group.named(identifier).is_some())
    }

    fn is_indexed(self) -> bool {
        self.parts.len() > SHORT
    }

    fn indexed(self, tag: Tag) -> Option<usize> {
        self.part_tagged(tag)
    }

    fn least_tag(self, index: usize, tag: Tag) -> Option<Tag> {
        let part = self.parts.get(index)?;
        match self.group(part) {
            Some(group) => (0..group.parts.len()).find_map(|index| group.least_tag(index, tag)),
            None if self.claims(index, tag) => self.tables.least_tag(part),
            None => None,
        }
    }

    fn identifier_at(&self, index: usize, tag: Tag) -> &str {
        let group = self.parts.get(index).and_then(|part| self.group(part));
        let inner = group.and_then(|group| {
            let index = (0..group.parts.len()).find(|at| group.least_tag(*at, tag).is_some())?;
            Some(self.tables.name(group.parts[index].name))
        });
        inner.unwrap_or_else(|| self.identifier(index))
    }

    fn is_shared(self, index: usize, tag: Tag) -> bool {
        self.parts.get(index).and_then(|part| self.group(part)).is_some_and(|group| {
            (0..group.parts.len()).filter(|member| group.claims(*member, tag)).count() > 1
        })
    }

    fn admits_null(self, index: usize) -> bool {
        let mut body = &self.tables.node(&self.parts[index].place).body;
        // Counted, since the explicit tags of a blob may form a cycle.
        for _ in &self.tables.nodes {
            let Body::Wrapped(inner) = body else { break };
            body = &self.tables.node(inner).body;
        }
        matches!(body, Body::Null | Body::Any | Body::Open { .. })
    }
}
