//! Finds the entries of long tables without trying each.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::tables::{Body, Enumeration, Named, Row, Span, TableView, Tables};
use super::value::{Component, Value, component, small_integer};
use crate::spec::{Tag, Untagged};

/// A table with at most this many entries is searched in order.
pub(super) const SHORT: usize = 16;

/// Positions by the hashes of their keys. The caller compares the keys themselves.
#[derive(Clone, Default)]
pub(super) struct Index(Vec<(u64, u32)>);

impl Index {
    fn new(entries: Vec<(u64, u32)>) -> Self {
        // A heap sorts in a fraction of the code of `sort_unstable`.
        Self(BinaryHeap::from(entries).into_sorted_vec())
    }

    /// The places of `names`.
    pub fn of_names<'n>(names: impl Iterator<Item = &'n str>) -> Self {
        Self::new(names.map(|name| hash(0, name.as_bytes())).zip(0..).collect())
    }

    /// The positions that may have the key with this hash, the lowest first.
    fn with_hash(&self, hash: u64) -> impl Iterator<Item = usize> {
        let from = &self.0[self.0.partition_point(|(own, _)| *own < hash)..];
        from.iter().take_while(move |(own, _)| *own == hash).map(|(_, at)| *at as usize)
    }

    /// For [`Self::of_names`], the places that may have `name`.
    pub fn with_name(&self, name: &str) -> impl Iterator<Item = usize> {
        self.with_hash(hash(0, name.as_bytes()))
    }
}

/// FNV-1a, from a `seed`.
fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let start = (seed ^ 0xcbf2_9ce4_8422_2325).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bytes.iter().fold(start, |sum, byte| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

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

/// The components of a value that is to be encoded.
pub(super) struct Given<'v, 'a> {
    pub all: &'v [Component<'a>],
    /// The key that the value is given.
    pub outer: Option<&'v Value<'a>>,
    index: Option<Index>,
}

impl<'v, 'a> Given<'v, 'a> {
    #[inline]
    pub fn new(all: &'v [Component<'a>], outer: Option<&'v Value<'a>>) -> Self {
        let names = all.iter().map(|(name, _)| *name);
        Self { all, outer, index: (all.len() > 2 * SHORT).then(|| Index::of_names(names)) }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&'v Value<'a>> {
        match &self.index {
            None => component(self.all, name),
            Some(index) => index.with_name(name).find_map(|at| component(&self.all[at..=at], name)),
        }
    }
}
