//! Finds a type, a row, an item or a member in the tables, through their index.

use alloc::vec::Vec;

use super::index::{Index, SHORT, hash};
use super::tables::{Body, Enumeration, Named, Row, Span, TableView, Tables};
use super::value::{Value, small_integer};
use crate::spec::{Tag, Untagged};

/// The same for all values that are equal as keys. It looks at most `depth` levels into `key`.
fn hash_key(seed: u64, key: &Value<'_>, depth: u8) -> u64 {
    let inner = |name: &str, value| hash_key(hash(seed, name.as_bytes()), value, depth - 1);
    match key {
        Value::Integer(number) => hash(seed, &number.to_le_bytes()),
        Value::BigInteger(big) => {
            hash(seed, &small_integer(big.as_bytes()).unwrap_or(0).to_le_bytes())
        }
        Value::Oid(oid) => hash(seed, oid.as_bytes()),
        Value::RelativeOid(oid) => hash(seed, oid.as_bytes()),
        Value::Enumerated(name) => hash(seed, name.as_bytes()),
        Value::Text(text) => hash(seed, text.as_bytes()),
        Value::OctetString(octets) | Value::LegacyText(octets) => hash(seed, octets),
        Value::BitString(bits) => hash(seed, bits.as_bytes()),
        Value::Choice(name, value) if depth > 0 => inner(name, value),
        Value::Sequence(all) if depth > 0 => {
            all.iter().fold(seed, |sum, (name, value)| sum.wrapping_add(inner(name, value)))
        }
        _ => seed,
    }
}

const KEY_DEPTH: u8 = 4;

/// What a schema's one index is asked for.
#[derive(Clone, Copy)]
enum Subject {
    Type,
    Row,
    Item,
    Member,
    Tag,
}

impl Subject {
    /// The seed for the table that starts at `start` of its array.
    fn at(self, start: u32) -> u64 {
        u64::from(start) << 8 | self as u64
    }
}

fn hash_tag(start: u32, tag: Tag) -> u64 {
    hash(Subject::Tag.at(start) | u64::from(tag.class()) << 40, &tag.number().to_le_bytes())
}

impl Tables {
    pub fn build_index(&mut self) {
        let mut entries = Vec::new();
        let by_name =
            |subject: Subject, start, name| hash(subject.at(start), self.name(name).as_bytes());
        entries.extend(self.named.iter().map(|each| by_name(Subject::Type, 0, each.name)).zip(0..));
        for node in &self.nodes {
            match &node.body {
                Body::Open { rows, .. } => {
                    for (row, at) in rows.of(&self.rows).iter().zip(0..) {
                        let seed = Subject::Row.at(rows.start);
                        let key = self.constant(row.key);
                        entries.extend(key.map(|key| (hash_key(seed, &key, KEY_DEPTH), at)));
                    }
                }
                Body::Enumerated(Enumeration { items, .. }) if items.range().len() > SHORT => {
                    for (name, at) in items.of(&self.item_names).iter().zip(0..) {
                        entries.push((by_name(Subject::Item, items.start, *name), at));
                    }
                }
                Body::Sequence(table) | Body::Choice(table)
                    if table.parts.range().len() > SHORT =>
                {
                    for (part, at) in table.parts.of(&self.parts).iter().zip(0..) {
                        entries.push((by_name(Subject::Member, table.parts.start, part.name), at));
                        entries.push((hash_tag(table.parts.start, part.member.tag), at));
                    }
                }
                _ => {}
            }
        }
        self.index = Index::new(entries);
    }

    /// The place of `name` in the table that is `span`, whose names `name_at` gives.
    fn place_of(
        &self,
        subject: Subject,
        span: Span,
        name: &str,
        name_at: impl Fn(usize) -> Option<Span>,
    ) -> Option<usize> {
        let is_it = |at: &usize| name_at(*at).is_some_and(|own| self.name(own) == name);
        match span.range().len() {
            len @ ..=SHORT => (0..len).find(is_it),
            _ => self.index.with_hash(hash(subject.at(span.start), name.as_bytes())).find(is_it),
        }
    }

    /// The types with this name, in any module.
    pub fn types_named<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Named> {
        let places = self.index.with_hash(hash(Subject::Type.at(0), name.as_bytes()));
        places.filter_map(|at| self.named.get(at)).filter(move |each| self.name(each.name) == name)
    }

    /// The rows that `key` may select.
    pub fn rows_like<'s>(&'s self, rows: Span, key: &Value<'_>) -> impl Iterator<Item = &'s Row> {
        let places = self.index.with_hash(hash_key(Subject::Row.at(rows.start), key, KEY_DEPTH));
        places.filter_map(move |at| rows.of(&self.rows).get(at))
    }

    pub fn item_named(&self, all: &Enumeration, name: &str) -> Option<usize> {
        let names = all.items.of(&self.item_names);
        self.place_of(Subject::Item, all.items, name, |at| names.get(at).copied())
    }
}

impl TableView<'_> {
    pub fn part_named(&self, name: &str) -> Option<usize> {
        let name_at = |at: usize| self.parts.get(at).map(|part| part.name);
        self.tables.place_of(Subject::Member, *self.span, name, name_at)
    }

    /// In a long table, the member that has `tag` as its own.
    pub fn part_tagged(&self, tag: Tag) -> Option<usize> {
        if self.parts.len() <= SHORT || tag.is_none() {
            return None;
        }
        self.tables.index.with_hash(hash_tag(self.span.start, tag)).find(|at| {
            let member = self.parts.get(*at).map(|part| part.member);
            member.is_some_and(|member| member.tag == tag && member.untagged == Untagged::No)
        })
    }
}
