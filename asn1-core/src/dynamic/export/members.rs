//! Gathers the members of a struct or an enum, and defines its node.

use alloc::vec::Vec;

use super::exporter::Listing;
use super::{Asn1Schema, Exporter, KeyValue, Placed, constants};
use crate::dynamic::Value;
use crate::dynamic::builder::{Entries, Node};
use crate::dynamic::notes::Note;
use crate::error::Error;
use crate::spec::{Field, Form, Member, Role, Table, Tag, View, nth_word};
use crate::walk::via::Inferred;

/// Is shown the members of `table`, each by its index there.
pub struct MemberList<'x, 'e> {
    x: &'x mut Exporter<'e>,
    table: &'static Table,
    /// For a group, what to add to its automatic tags.
    shift: u32,
    /// Where the entries of the flattened struct start, while one is shown.
    offset: usize,
    slots: Vec<Slot<'e>>,
    /// The identifiers of the members of groups.
    grouped: Vec<&'static str>,
    /// Whether an open type has an `unknown` variant.
    unknown: bool,
}

#[derive(Clone, Default)]
struct Slot<'e> {
    /// `None` for an `absent` variant, and for an entry that is no member.
    placed: Option<Placed>,
    default: Option<Value<'e>>,
    keys: Vec<Value<'e>>,
    /// The index of the member that holds this one's key.
    key: Option<usize>,
}

impl<'x, 'e> MemberList<'x, 'e> {
    /// Defines `node`, and gives its identifiers. Only a group has a `shift`.
    pub(super) fn define(
        x: &'x mut Exporter<'e>,
        node: u32,
        table: &'static Table,
        shift: Option<u32>,
        list: Listing,
    ) -> Vec<&'static str> {
        let slots = alloc::vec![Slot::default(); table.entries.len()];
        let (grouped, unknown) = (Vec::new(), false);
        let mut m =
            Self { x, table, shift: shift.unwrap_or(0), offset: 0, slots, grouped, unknown };
        list(&mut m);
        let is_named = |index: &usize| {
            matches!(table.entries[*index].member.role, Role::Root | Role::Addition)
        };
        let mut names = core::mem::take(&mut m.grouped);
        names.extend((0..table.entries.len()).filter(is_named).map(|index| m.name(index)));
        m.x.check_identifiers(names.iter().copied());
        let Table { head, .. } = table;
        if head.form == Form::Open {
            return m.define_rows(node);
        }
        let (automatic, members) =
            (head.automatic && shift.is_none() && !table.summary.flattens, m.entries(node));
        m.x.builder.define(node, Node::members(head.form, automatic, head.extensible, members));
        names
    }

    fn entries(&mut self, node: u32) -> Entries {
        let mut members = Entries::default();
        for (index, slot) in core::mem::take(&mut self.slots).into_iter().enumerate() {
            let entry = &self.table.entries[index];
            match (entry.member.role, slot.placed) {
                (Role::UnknownAdditions, _) => members.unknown_additions(),
                (Role::Phantom, _) | (_, None) => {}
                (Role::Group, Some(placed)) => members.group(placed.place),
                (role, Some(placed)) => {
                    self.x.note_reference(node, members.count, placed);
                    let (name, key) = (self.name(index), slot.key.map(|key| self.name(key)));
                    let (flags, default) =
                        ((role == Role::Addition, entry.member.optional), slot.default.as_ref());
                    self.x.builder.member(&mut members, name, placed.place, flags, default, key);
                }
            }
        }
        members
    }

    fn define_rows(self, node: u32) -> Vec<&'static str> {
        let (x, mut rows) = (self.x, Entries::default());
        for (index, slot) in self.slots.into_iter().enumerate() {
            for key in slot.keys {
                let Some(placed) = slot.placed else {
                    x.builder.note(&Note::Vacant { node, key });
                    continue;
                };
                x.note_reference(node, rows.count, placed);
                let type_name = match placed.named {
                    Some(named) => &x.titles[named as usize],
                    None => placed.own.universal_name().unwrap_or("ANY"),
                };
                let name = nth_word(self.table.identifiers, index);
                x.builder.row(&mut rows, name, type_name, &key, placed.place);
            }
        }
        x.builder.define(node, Node::open(self.unknown, rows));
        Vec::new()
    }

    fn name(&self, index: usize) -> &'static str {
        nth_word(self.table.identifiers, index)
    }

    fn field(&self, index: usize) -> Field<'static> {
        self.table.entries[index].field().shifted(self.shift)
    }

    /// The value, if there is one yet. An error is kept for the end.
    fn checked(
        &mut self,
        index: usize,
        value: Result<Option<Value<'e>>, Error>,
    ) -> Option<Value<'e>> {
        let value = value.and_then(|value| value.map(constants::storable).transpose());
        value.map_err(|error| self.x.refuse(self.name(index), error)).ok().flatten()
    }

    /// Says, before the member is shown, which other holds its key.
    pub fn keyed(&mut self, index: usize, key: usize) {
        self.slots[self.offset + index].key = Some(self.offset + key);
    }

    pub fn member<T: Asn1Schema + ?Sized>(&mut self, index: usize) {
        let (index, outer) = (self.offset + index, self.x.key);
        if self.table.entries[index].member.role == Role::Phantom {
            return;
        }
        if let Some(key) = self.slots[index].key {
            self.x.key = self.field(key).constraints;
        }
        self.slots[index].placed = Some(self.x.field::<T>(self.field(index)));
        self.x.key = outer;
    }

    pub fn member_of<T: Asn1Schema + ?Sized>(&mut self, _: Inferred<T>, index: usize) {
        self.member::<T>(index);
    }

    pub fn flattened<T: Asn1Schema>(&mut self, index: usize) {
        self.offset += index;
        T::__members(self);
        self.offset -= index;
    }

    /// A member whose DEFAULT is a literal.
    pub fn literal<T: Asn1Schema>(&mut self, index: usize, literal: View<'static>) {
        self.member::<T>(index);
        let index = self.offset + index;
        let value = constants::literal(literal, self.field(index).constraints);
        self.slots[index].default = self.checked(index, Ok(Some(value)));
    }

    /// A member whose DEFAULT is `value`.
    pub fn defaulted<T: Asn1Schema>(&mut self, index: usize, value: &T) {
        self.member::<T>(index);
        let index = self.offset + index;
        if let Some(placed) = self.slots[index].placed {
            let value = self.x.interpreted(self.field(index), placed, value);
            match value.and_then(|value| value.map(constants::storable).transpose()) {
                Ok(value) => self.slots[index].default = value,
                Err(error) => self.x.refuse_default(self.name(index), error),
            }
        }
    }

    pub fn group<T: Asn1Schema>(&mut self, index: usize) {
        let index = self.offset + index;
        let Member { tag: first, role: Role::Group, .. } = self.table.entries[index].member else {
            return;
        };
        let shift = if self.table.head.automatic { first.number() } else { 0 };
        let node = self.x.builder.reserve();
        self.grouped.extend(MemberList::define(
            self.x,
            node,
            T::__TABLE,
            Some(shift),
            T::__members,
        ));
        self.slots[index].placed = Some(Placed::new(node, Tag::SEQUENCE, Tag::NONE));
    }

    /// A variant that is a SEQUENCE or SET.
    pub fn fields(&mut self, index: usize, table: &'static Table, list: Listing) {
        let field = self.field(index);
        self.x.check_spelling(field.tag, true);
        let inner = self.x.members(field.tag, table, list);
        self.slots[index].placed = Some(self.x.wrap(field.outer, inner));
    }

    /// A key that selects the variant of an open type.
    pub fn key<K: KeyValue>(&mut self, index: usize, key: &K) {
        let value = key.to_value(self.x);
        let value = self.checked(index, value);
        self.slots[index].keys.extend(value);
    }

    /// The `unknown` variant of an open type.
    pub fn unknown(&mut self) {
        self.unknown = true;
    }
}
