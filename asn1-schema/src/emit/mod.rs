//! From the model to Rust source: types with derives, and no codec code.

mod attributes;
mod blob;
mod checks;
mod constants;
mod constructors;
mod docs;
mod hot;
mod items;
mod keep;
mod keys;
mod layout;
mod names;
mod objects;
mod prepare;
mod print;
mod sharing;
mod storage;
mod tables;
mod values;
mod xml;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::model::{MemberId, Model, Origin, TypeId};
use crate::profile::Profile;
use crate::source::Span;
pub(crate) use blob::blob;
pub use keep::Keep;
pub(crate) use keep::{float_warning, keep};
use layout::Layout;
use names::Names;

const HEADER: &str = "// Written by `asn1 import`. Edit the schema, not this file.\n";

/// Where imported types hold their strings and lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// In `Vec`, `String` and `Box`.
    #[default]
    Owned,
    /// Behind references, into the input or into the arena that is given to the decoder.
    Arena,
    /// In place, in `heapless::Vec` and `heapless::String`. No type may be recursive.
    Heapless,
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub memory: Memory,
    pub capacity: u32,
    pub derives: Vec<String>,
}

impl Default for Style {
    fn default() -> Self {
        Self { memory: Memory::Owned, capacity: 256, derives: Vec::new() }
    }
}

/// Writes the items of one module.
struct Writer<'a> {
    model: &'a Model,
    style: &'a Style,
    names: &'a Names,
    layout: &'a Layout,
    /// The parent of each group.
    groups: &'a HashMap<TypeId, TypeId>,
    /// For each definition, whether it stays inlined under `Compact`.
    hot: &'a [bool],
    /// The members that are keys, or hold them.
    on_key_paths: &'a HashSet<MemberId>,
    /// The structs with an open type that are the elements of a list.
    listed: &'a HashSet<TypeId>,
    module: usize,
    /// What the items need imported, by the path that it is in.
    imports: BTreeMap<&'static str, BTreeSet<String>>,
    /// Unformatted source, an item each.
    items: Vec<String>,
    /// Whether a value has been written with a REAL that its `f64` does not hold.
    has_rounded: bool,
    /// The recursive checks that are being written, outermost first.
    recursions: Vec<checks::Recursion>,
    /// Whether the check that is being written needs the runtime's `Trials`.
    has_trials: bool,
    errors: &'a mut Vec<Diagnostic>,
}

/// Adds to `model` the types and notes that its Rust form needs, and writes that form.
pub(crate) fn rust(model: &mut Model, style: &Style, profile: &Profile) -> Result<String, Error> {
    let is_path = |path: &str| {
        path.chars().all(|c| c.is_alphanumeric() || c == '_' || c == ':')
            && syn::parse_str::<syn::Path>(path).is_ok()
    };
    if let Some(wrong) = style.derives.iter().find(|path| !is_path(path)) {
        return Err(Error::plain(format!(
            "{wrong:?} is not the path of a derive, such as `Hash` or `serde::Serialize`"
        )));
    }
    let schema = profile.schema(model)?;
    prepare::prepare(model, style)?;
    sharing::share(model);
    let hot = match schema.zip(profile.percent) {
        Some((schema, percent)) => hot::choose(model, &profile.visits(model, &schema)?, percent),
        None => vec![false; model.definitions.len()],
    };
    let (names, layout) = (Names::new(model), Layout::new(model, style));
    let mut code = HEADER.to_owned();
    let mut errors = Vec::new();
    let listed = objects::listed(model);
    let on_key_paths = model.all_key_places().flatten().collect();
    let (order, groups) = (reading_order(model), groups(model));
    for module in 0..model.modules.len() {
        let mut writer = Writer {
            model,
            style,
            names: &names,
            layout: &layout,
            groups: &groups,
            hot: &hot,
            on_key_paths: &on_key_paths,
            listed: &listed,
            module,
            imports: BTreeMap::new(),
            items: Vec::new(),
            has_rounded: false,
            recursions: Vec::new(),
            has_trials: false,
            errors: &mut errors,
        };
        order
            .iter()
            .filter(|&&id| model[id].module == module)
            .for_each(|&id| writer.definition(id));
        writer.constants();
        if !writer.items.is_empty() {
            code += &print::module(
                &names.modules[module],
                &model.modules[module].docs,
                &writer.imports,
                &writer.items,
            )?;
        }
    }
    errors.dedup();
    if errors.is_empty() { Ok(code) } else { Err(Error::new(errors)) }
}

fn groups(model: &Model) -> HashMap<TypeId, TypeId> {
    let uses = model
        .ids()
        .flat_map(|parent| model[parent].ty.references().into_iter().map(move |id| (id, parent)));
    uses.filter(|&(id, _)| model[id].origin == Origin::Group).collect()
}

/// The schema's own types as they are written, each followed by those made for it.
fn reading_order(model: &Model) -> Vec<TypeId> {
    let is_assigned = |id: &TypeId| model[*id].origin == Origin::Assigned;
    let (mut waiting, others): (Vec<_>, Vec<_>) = model.ids().partition(is_assigned);
    waiting.sort_by_key(|&id| (model[id].module, model[id].span.start));
    waiting.extend(others);
    waiting.reverse();
    let mut seen = vec![false; model.definitions.len()];
    let mut order = Vec::new();
    while let Some(id) = waiting.pop() {
        if !std::mem::replace(&mut seen[id.0], true) {
            order.push(id);
            waiting
                .extend(model[id].ty.references().into_iter().rev().filter(|id| !is_assigned(id)));
        }
    }
    order
}

impl Writer<'_> {
    fn fail(&mut self, span: Span, message: &str) {
        self.errors.push(self.model.sources.diagnostic(Severity::Error, span, message.to_owned()));
    }

    /// What `write` gives, unless it needs a value that the chosen memory cannot hold.
    fn attempt<T>(&mut self, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (errors, imports) = (self.errors.len(), self.imports.clone());
        let written = write(self).filter(|_| self.errors.len() == errors);
        if written.is_none() {
            self.errors.truncate(errors);
            self.imports = imports;
        }
        written
    }

    /// How this module says `name`, which is in `path`: in full if the schema has taken the name.
    fn import(&mut self, path: &'static str, name: &str) -> String {
        if self.names.is_taken(self.module, name) {
            if path.starts_with("alloc") {
                self.imports.entry(path).or_default();
            }
            return format!("{path}::{name}");
        }
        if !path.starts_with("core") {
            self.imports.entry(path).or_default().insert(name.to_owned());
        }
        name.to_owned()
    }

    /// `Option`, `Some` and `None`.
    fn option(&mut self) -> [String; 3] {
        let [some, none] = ["Some", "None"].map(|name| self.import("core::option::Option", name));
        [self.import("core::option", "Option"), some, none]
    }

    fn runtime(&mut self, name: &str) -> String {
        self.import("asn1_core", name)
    }

    /// The path to a definition, without any lifetime.
    fn path(&mut self, id: TypeId) -> String {
        let (name, module) = (&self.names.types[id.0], self.model[id].module);
        if module == self.module {
            return name.clone();
        }
        let module = &self.names.modules[module];
        self.imports.entry("super").or_default().insert(module.clone());
        format!("{module}::{name}")
    }
}
