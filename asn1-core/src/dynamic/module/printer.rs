//! What printing has gathered so far.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{string::String, vec::Vec};

use super::tagged::Tagged;
use crate::dynamic::names::Names;
use crate::dynamic::notes::{self, Note};
use crate::dynamic::tables::Tables;
use crate::dynamic::value::Value;

#[derive(Clone)]
pub(super) struct Reference {
    pub name: String,
    pub ty: Tagged,
}

/// What an object set is for: the type of a key, and the nodes of the open types that it selects.
pub(super) type Purpose = (String, Vec<u32>);

#[derive(Clone)]
pub(super) struct Set {
    pub class: String,
    pub name: String,
}

pub(super) struct Printer<'s> {
    pub t: &'s Tables,
    /// Whether the module has AUTOMATIC TAGS, and whether the types so far are the better for it.
    pub automatic: bool,
    pub automatic_suits: Option<bool>,
    pub names: Names,
    /// The named types of the schema, and then those that printing has had to name.
    pub references: Vec<Reference>,
    /// Those of each node.
    pub by_node: BTreeMap<u32, Vec<usize>>,
    /// The nodes that have been written out once.
    pub written: BTreeSet<u32>,
    /// The classes and object sets that have a name, and those that are still to be printed.
    pub sets: BTreeMap<Purpose, Set>,
    pub objects: VecDeque<String>,
    pub notes: Notes<'s>,
}

#[derive(Default)]
pub(super) struct Notes<'s> {
    pub refers: BTreeMap<(u32, usize), usize>,
    pub derives: BTreeMap<usize, usize>,
    pub labels: BTreeMap<u32, Vec<(&'s str, Value<'s>)>>,
    pub titles: BTreeMap<u32, &'s str>,
    pub vacant: BTreeMap<u32, Vec<Value<'s>>>,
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
    pub fn new(t: &'s Tables, automatic: bool) -> Self {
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

    /// Adds an assignment to the module.
    pub fn name(&mut self, wish: &str, ty: Tagged) -> usize {
        self.by_node.entry(ty.node).or_default().push(self.references.len());
        self.references.push(Reference { name: self.names.claim(wish), ty });
        self.references.len() - 1
    }
}
