//! Prints a schema as one ASN.1 module (X.680).

mod constraints;
mod leaves;
mod objects;
mod references;
mod types;

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{format, string::String, vec::Vec};

use super::names::Names;
use super::notes::{self, Note};
use super::tables::Tables;
use super::value::Value;
use references::{Reference, Tagged};
use types::Site;

const WIDTH: usize = 100;

pub(super) fn print(t: &Tables) -> String {
    // Under AUTOMATIC TAGS there is no way to write a type whose members have no tags.
    let mut printer = Printer::new(t, true);
    let mut body = printer.assignments();
    if printer.automatic_suits != Some(true) {
        printer = Printer::new(t, false);
        body = printer.assignments();
    }
    let name =
        Names::default().claim(t.named.first().map_or("Empty", |first| t.name(first.module)));
    let tags = if printer.automatic { "AUTOMATIC" } else { "IMPLICIT" };
    format!("{name} DEFINITIONS {tags} TAGS ::= BEGIN\n\n{body}END\n")
}

struct Printer<'s> {
    t: &'s Tables,
    /// Whether the module has AUTOMATIC TAGS, and whether the types so far are the better for it.
    automatic: bool,
    automatic_suits: Option<bool>,
    names: Names,
    /// The named types of the schema, and then those that printing has had to name.
    references: Vec<Reference>,
    /// Those of each node.
    by_node: BTreeMap<u32, Vec<usize>>,
    /// The nodes that have been written out once.
    written: BTreeSet<u32>,
    /// The classes and object sets that have a name, and those that are still to be printed.
    sets: BTreeMap<objects::Purpose, objects::Set>,
    objects: VecDeque<String>,
    notes: Notes<'s>,
}

#[derive(Default)]
struct Notes<'s> {
    refers: BTreeMap<(u32, usize), usize>,
    derives: BTreeMap<usize, usize>,
    labels: BTreeMap<u32, Vec<(&'s str, Value<'s>)>>,
    titles: BTreeMap<u32, &'s str>,
    vacant: BTreeMap<u32, Vec<Value<'s>>>,
}

impl<'s> Notes<'s> {
    fn add(&mut self, note: Note<'s>) {
        match note {
            Note::Refers { node, slot, named } => {
                self.refers.insert((node, slot as usize), named as usize);
            }
            Note::Derives { named, base } => _ = self.derives.insert(named as usize, base as usize),
            Note::Label { node, name, number } => {
                self.labels.entry(node).or_default().push((name, number));
            }
            Note::Title { node, name } => _ = self.titles.insert(node, name),
            Note::Vacant { node, key } => self.vacant.entry(node).or_default().push(key),
        }
    }
}

impl<'s> Printer<'s> {
    fn new(t: &'s Tables, automatic: bool) -> Self {
        let mut printer = Self {
            t,
            automatic,
            automatic_suits: None,
            names: Names::default(),
            references: Vec::new(),
            by_node: BTreeMap::new(),
            written: BTreeSet::new(),
            sets: BTreeMap::new(),
            objects: VecDeque::new(),
            notes: Notes::default(),
        };
        notes::read(t.notes.of(&t.blob)).into_iter().for_each(|note| printer.notes.add(note));
        for named in &t.named {
            printer.name(t.name(named.name), Tagged::new(t, named.place));
        }
        printer
    }

    fn assignments(&mut self) -> String {
        let (mut text, mut index) = (String::new(), 0);
        while let Some(Reference { name, ty }) = self.references.get(index).cloned() {
            let hint = self.notes.derives.get(&index).copied();
            let site = Site { defines: Some(index), hint, ..Site::new(&name, 0) };
            text += &format!("{name} ::= {}\n\n", self.written_type(&ty, site));
            text.extend(self.objects.drain(..));
            index += 1;
        }
        text
    }
}

/// `{ a, b }`: on one line if that is short, and otherwise an item a line.
fn braces(items: &[String], level: usize, short: bool) -> String {
    if items.is_empty() {
        return "{}".into();
    }
    let line = format!("{{ {} }}", items.join(", "));
    if short && line.len() + 4 * level <= WIDTH * 2 / 3 {
        return line;
    }
    let indent = "    ".repeat(level);
    format!("{{\n{indent}    {}\n{indent}}}", items.join(&format!(",\n{indent}    ")))
}
