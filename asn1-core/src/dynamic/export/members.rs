//! Gathers the members of a struct or an enum, and defines its node.

use alloc::{format, string::String, vec::Vec};

use super::exporter::Listing;
use super::{Asn1Schema, Exporter, KeyValue, Placed, constants};
use crate::dynamic::Value;
use crate::dynamic::builder::{Entries, FIELDS, Node, OUTER, Use};
use crate::dynamic::notes::Note;
use crate::dynamic::tables::Tables;
use crate::error::{Error, ErrorKind};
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
    /// Where this member's keys are: see [`MemberList::keyed`].
    key: Vec<(Option<usize>, &'static str)>,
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
            let (entry, key) = (&self.table.entries[index], self.key_paths(node, index, &slot.key));
            let key = key.as_deref();
            match (entry.member.role, slot.placed) {
                (Role::UnknownAdditions, _) => members.unknown_additions(),
                (Role::Phantom, _) | (_, None) => {}
                (Role::Group, Some(placed)) => {
                    self.x.builder.group(&mut members, placed.place, key)
                }
                (role, Some(placed)) => {
                    self.x.note_reference(node, members.count, placed);
                    let name = self.name(index);
                    let (flags, default) =
                        ((role == Role::Addition, entry.member.optional), slot.default.as_ref());
                    self.x.builder.member(&mut members, name, placed.place, flags, default, key);
                }
            }
        }
        members
    }

    /// Where the `keys` of the member at `index` are, as the schema says it. The pass before knows
    /// the identifiers inside other types.
    fn key_paths(
        &mut self,
        node: u32,
        index: usize,
        keys: &[(Option<usize>, &str)],
    ) -> Option<String> {
        let path = |&(key, path): &(Option<usize>, &str)| match (key, self.x.earlier) {
            (None, _) => Some(OUTER.into()),
            (Some(key), Some(t)) if !path.is_empty() => {
                let first =
                    Some(self.name(key)).filter(|_| self.table.entries[key].member.is_named());
                let place = Use { outer: Tag::NONE, tag: Tag::NONE, node };
                identifiers(t, place, first.into_iter().chain(path.split('.')))
            }
            (Some(key), _) => Some(self.name(key).into()),
        };
        let paths = keys.iter().map(path).collect::<Option<Vec<String>>>();
        if paths.is_none() {
            let text = "the path to this member's key must use names that are like the identifiers";
            self.x.refuse(self.name(index), Error::whole(ErrorKind::Malformed, text));
        }
        paths.filter(|paths| !paths.is_empty()).map(|paths| paths.join(","))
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

    /// Says, before the member is shown, where its next key is: in the member `key`, at the end of
    /// these Rust names with dots between them; or without one, outside this type.
    pub fn keyed(&mut self, index: usize, key: Option<usize>, path: &'static str) {
        self.slots[self.offset + index].key.push((key.map(|key| self.offset + key), path));
    }

    pub fn member<T: Asn1Schema + ?Sized>(&mut self, index: usize) {
        let (index, outer) = (self.offset + index, self.x.key);
        if self.table.entries[index].member.role == Role::Phantom {
            return;
        }
        if let [(Some(key), "")] = self.slots[index].key[..] {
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
        let value = super::literal::literal(literal, self.field(index).constraints);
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

    /// Several keys that do so together.
    pub fn keys(&mut self, index: usize, keys: &[&dyn KeyValue]) {
        let values: Result<Vec<_>, _> = keys.iter().map(|key| key.to_value(self.x)).collect();
        let named = |values: Vec<_>| {
            FIELDS
                .into_iter()
                .zip(values)
                .map(|(name, value)| Option::map(value, |it| (name, it)))
                .collect()
        };
        let value =
            self.checked(index, values.map(|values| Option::map(named(values), Value::Sequence)));
        self.slots[index].keys.extend(value);
    }

    /// The `unknown` variant of an open type.
    pub fn unknown(&mut self) {
        self.unknown = true;
    }
}

/// The identifiers for a path of Rust names from `place`. Groups and named types have none.
fn identifiers<'n>(
    t: &Tables,
    mut place: Use,
    names: impl Iterator<Item = &'n str>,
) -> Option<String> {
    let letters = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let (mut found, mut is_whole) = (Vec::new(), false);
    for name in names {
        let wanted = [name, name.trim_start_matches("as_"), &format!("field{name}")].map(letters);
        let members = t.members(t.unwrapped(&place));
        let part = members.and_then(|all| all.find(|own| wanted.contains(&letters(own))));
        is_whole = part.is_some() || (is_whole && name == "0");
        if let Some(part) = part {
            found.push(t.name(part.name));
            place = part.place;
        }
    }
    is_whole.then(|| found.join("."))
}
