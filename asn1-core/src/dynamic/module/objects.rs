//! Open types, as a class, an object set and table constraints (X.681, X.682).

use alloc::collections::BTreeMap;
use alloc::{format, string::String, string::ToString, vec::Vec};

use super::printer::{Printer, Purpose, Set};
use super::site::{Line, Site};
use super::tagged::Tagged;
use crate::dynamic::names::capitalised;
use crate::dynamic::tables::{Body, Use};

/// A key, with the type that it gives each open type of a table.
type Object = (String, Vec<Option<String>>);

/// What to write for the members of one type that an object set ties together.
#[derive(Default)]
pub(super) struct Columns<'s> {
    /// For a key, also the type that the class gives it.
    pub keys: BTreeMap<&'s str, (Tagged, String)>,
    pub open: BTreeMap<&'s str, String>,
}

/// The name of the field of a class for the `index`th open type.
fn type_field(index: usize) -> String {
    if index == 0 { "&Type".into() } else { format!("&Type{}", index + 1) }
}

/// What stands before that field in an object. It can have no digits (X.681 7.9).
fn type_word(index: usize) -> String {
    if index == 0 { "TYPE".into() } else { format!("TYPE-{}", "I".repeat(index + 1)) }
}

impl<'s> Printer<'s> {
    pub(super) fn columns(&mut self, lines: &[Line<'s>], site: Site<'_>) -> Columns<'s> {
        let (t, mut columns) = (self.t, Columns::default());
        let mut selected: BTreeMap<&str, Vec<(&str, u32)>> = BTreeMap::new();
        for Line { part, .. } in lines.iter().filter(|line| !line.part.key.is_empty()) {
            let open = self.open_within(part.place).map(|node| (t.name(part.name), node));
            selected.entry(t.name(part.key)).or_default().extend(open);
        }
        for line in lines {
            let key = t.name(line.part.name);
            let Some(open) = selected.get(key).filter(|open| !open.is_empty()) else { continue };
            let (base, key_type) = self.key_type(line, site.wish);
            let purpose = (key_type, open.iter().map(|(_, node)| *node).collect());
            let Set { class, name } = self.set(purpose, site.wish);
            // X.682 10.7: a path without a dot starts at the outermost type.
            let dot = if site.depth == 0 { "" } else { "." };
            for (index, (member, _)) in open.iter().enumerate() {
                let text = format!("{class}.{} ({{{name}}}{{@{dot}{key}}})", type_field(index));
                columns.open.insert(member, text);
            }
            columns.keys.insert(key, (base, format!("{class}.&id ({{{name}}})")));
        }
        columns
    }

    /// The open type that a key reaches through lists and `CONTAINING`.
    fn open_within(&self, place: Use) -> Option<u32> {
        let inner = |place: &Use| match self.t.node(place).body {
            Body::List(inner) | Body::Containing(inner) | Body::Wrapped(inner) => Some(inner),
            _ => None,
        };
        let last = core::iter::successors(Some(place), inner).take(64).last()?;
        matches!(self.t.node(&last).body, Body::Open { .. }).then_some(last.node)
    }

    /// The type of a key without the tags of its member.
    fn key_type(&mut self, line: &Line<'s>, owner: &str) -> (Tagged, String) {
        let (ty, wish) = (Tagged::new(self.t, line.part.place), format!("{owner:.60}Key"));
        let hint = self.notes.refers.get(&(line.node, line.slot)).copied();
        let site = Site { hint, ..Site::narrow(&wish) };
        let text = self.split(&ty, site).1;
        let named = self.reference(&ty, site).map(|index| self.references[index].ty.clone());
        (named.unwrap_or_else(|| Tagged::bare(self.t, ty.node)), text)
    }

    fn set(&mut self, purpose: Purpose, owner: &str) -> Set {
        if let Some(set) = self.sets.get(&purpose) {
            return set.clone();
        }
        let (key_type, nodes) = &purpose;
        let title = nodes.first().and_then(|node| self.notes.titles.get(node));
        let name = self.names.claim(&title.map_or(format!("{owner:.60}Set"), |t| (*t).into()));
        let class = self.names.claim(&(shouted(&name) + "-CLASS"));
        let (objects, extensible) = self.rows(nodes, &name);
        let (mut fields, mut syntax) = (format!("&id {key_type} UNIQUE"), String::from("ID &id"));
        for index in 0..nodes.len() {
            let (word, field) = (type_word(index), type_field(index));
            if objects.iter().any(|(_, types)| types[index].is_none()) {
                fields += &format!(", {field} OPTIONAL");
                syntax += &format!(" [{word} {field}]");
            } else {
                fields += &format!(", {field}");
                syntax += &format!(" {word} {field}");
            }
        }
        let object = |(key, types): &(String, Vec<Option<String>>)| {
            let given =
                types.iter().enumerate().filter_map(|(index, ty)| Some((index, ty.as_ref()?)));
            let settings = given.map(|(index, ty)| format!(" {} {ty}", type_word(index)));
            format!("{{ ID {key}{} }}", settings.collect::<String>())
        };
        let mut body = objects.iter().map(object).collect::<Vec<_>>().join(" |\n    ");
        if extensible || body.is_empty() {
            body += if body.is_empty() { "..." } else { ",\n    ..." };
        }
        self.objects.push_back(format!(
            "{class} ::= CLASS {{ {fields} }}\n    WITH SYNTAX {{ {syntax} }}\n\n\
             {name} {class} ::= {{\n    {body}\n}}\n\n"
        ));
        self.sets.entry(purpose).or_insert(Set { class, name }).clone()
    }

    /// Each key with the type that it gives each of `nodes`, and whether there may be other keys.
    fn rows(&mut self, nodes: &[u32], set: &str) -> (Vec<Object>, bool) {
        let (t, mut objects, mut is_extensible) = (self.t, Vec::new(), false);
        for (column, node) in nodes.iter().enumerate() {
            let Body::Open { rows, extensible } = t.nodes[*node as usize].body else { continue };
            is_extensible |= extensible;
            let mut cells = Vec::new();
            for (slot, row) in rows.of(&t.rows).iter().enumerate() {
                let wish = format!("{set:.60}{}", capitalised(t.name(row.name)));
                let hint = self.notes.refers.get(&(*node, slot)).copied();
                let site = Site { hint, ..Site::narrow(&wish) };
                let ty = self.written_type(&Tagged::new(t, row.place), site);
                cells.extend(t.constant(row.key).map(|key| (key.to_string(), Some(ty))));
            }
            let vacant = self.notes.vacant.get(node).into_iter().flatten();
            for (key, ty) in cells.into_iter().chain(vacant.map(|key| (key.to_string(), None))) {
                let at = objects.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
                    objects.push((key, alloc::vec![None; nodes.len()]));
                    objects.len() - 1
                });
                // Of two rows with one key, codecs take the first.
                let cell: &mut Option<String> = &mut objects[at].1[column];
                *cell = cell.take().or(ty);
            }
        }
        (objects, is_extensible)
    }
}

/// `ProtocolBody` as `PROTOCOL-BODY`.
fn shouted(name: &str) -> String {
    let mut text = String::new();
    for (before, c) in core::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        text.extend((before.is_ascii_lowercase() && c.is_ascii_uppercase()).then_some('-'));
        text.push(c.to_ascii_uppercase());
    }
    text
}
