//! Which assignment a name refers to, within a module and through imports.

use std::collections::{HashMap, HashSet};

use super::imports::{self, Source};
use crate::diagnostic::suggestion;
use crate::model::{Note, SharedNote};
use crate::source::Span;
use crate::syntax::ast::{Assignment, Body, Module, Name, Reference, Setting, Value, ValueKind};
use crate::syntax::{Fault, Parsed, Token, module_identifier};

/// How many references the identifier in an import may be made of.
const MAX_REFERENCES: usize = 100;

/// An assignment: its module, and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    pub module: usize,
    pub index: usize,
}

pub(super) struct Symbols<'a> {
    tokens: &'a [Token],
    modules: &'a [Module],
    assigned: Vec<HashMap<&'a str, usize>>,
    /// For each module and name, the imports that list the name.
    imported: Vec<HashMap<&'a str, Vec<usize>>>,
    /// For each module and import, where it leads.
    sources: Vec<Vec<Option<Source>>>,
    /// The assignments of a class, or of another name for one.
    classes: HashSet<Symbol>,
    /// For each assignment, those that refer to it.
    users: HashMap<Symbol, HashSet<Symbol>>,
    /// For each note that belongs to no type, the assignments that it is about.
    notes: HashMap<Note, HashSet<Symbol>>,
}

impl<'a> Symbols<'a> {
    pub fn new(tokens: &'a [Token], modules: &'a [Module]) -> Self {
        let (mut assigned, mut imported) = (Vec::new(), Vec::new());
        for module in modules {
            let mut own = HashMap::new();
            for (index, assignment) in module.assignments.iter().enumerate() {
                own.entry(&*assignment.declared.name.text).or_insert(index);
            }
            let mut foreign = HashMap::<_, Vec<_>>::new();
            for (index, import) in module.imports.iter().enumerate() {
                for name in &import.symbols {
                    foreign.entry(&*name.text).or_default().push(index);
                }
            }
            assigned.push(own);
            imported.push(foreign);
        }
        let mut symbols = Self {
            tokens,
            modules,
            assigned,
            imported,
            sources: modules.iter().map(|module| vec![None; module.imports.len()]).collect(),
            classes: HashSet::new(),
            users: HashMap::new(),
            notes: HashMap::new(),
        };
        // X.680 13.9: an identifier may use values that come through the imports bound before it.
        for _ in 0..2 {
            symbols.sources = (0..modules.len()).map(|module| symbols.bind(module)).collect();
        }
        symbols.classes = symbols.find_classes();
        symbols
    }

    pub fn assignment(&self, symbol: Symbol) -> &'a Assignment {
        &self.modules[symbol.module].assignments[symbol.index]
    }

    fn bind(&self, module: usize) -> Vec<Option<Source>> {
        let imports = self.modules[module].imports.iter();
        imports
            .map(|import| {
                let written = import.identifier.as_ref();
                let wanted =
                    written.and_then(|value| self.arcs(module, value, &mut { MAX_REFERENCES }));
                imports::source(self.modules, import, wanted.as_deref(), |other, name| {
                    self.assigned[other].contains_key(&*name.text)
                        || self.imported[other].contains_key(&*name.text)
                })
            })
            .collect()
    }

    /// The arcs that `value` stands for in the identifier of a module. No type is resolved for it,
    /// since types need the imports.
    fn arcs(&self, module: usize, value: &Value, budget: &mut usize) -> Option<Vec<u128>> {
        let mut defined = |reference: &Reference| {
            *budget = budget.checked_sub(1)?;
            let symbol = self.find(module, reference)?;
            match &self.assignment(symbol).body {
                Body::Setting(Setting::Value(value)) => self.arcs(symbol.module, value, budget),
                _ => None,
            }
        };
        match &value.kind {
            ValueKind::Integer(number) => Some(vec![number.unsigned()?]),
            ValueKind::Reference(reference) => defined(reference),
            ValueKind::Block(block) => module_identifier(self.tokens, block, defined),
            _ => None,
        }
    }

    fn find_classes(&self) -> HashSet<Symbol> {
        let (mut waiting, mut aliases) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (module, written) in self.modules.iter().enumerate() {
            for (index, assignment) in written.assignments.iter().enumerate() {
                let symbol = Symbol { module, index };
                match &assignment.body {
                    Body::Class(_) => waiting.push(symbol),
                    Body::Setting(setting) if assignment.declared.governor.is_none() => {
                        let named = setting.reference().filter(|named| named.fields.is_empty());
                        if let Some(target) = named.and_then(|named| self.find(module, named)) {
                            aliases.entry(target).or_default().push(symbol);
                        }
                    }
                    Body::Setting(_) => {}
                }
            }
        }
        let mut classes = HashSet::new();
        while let Some(class) = waiting.pop() {
            classes.insert(class);
            waiting.extend(aliases.remove(&class).unwrap_or_default());
        }
        classes
    }

    /// Whether `reference`, without its fields, names a class in `module`.
    pub fn is_class(&self, module: usize, reference: &Reference) -> bool {
        self.find(module, reference).is_some_and(|symbol| self.classes.contains(&symbol))
    }

    /// What `reference` names in `module`, if anything.
    pub fn find(&self, module: usize, reference: &Reference) -> Option<Symbol> {
        self.follow(module, reference, &mut Vec::new()).ok()
    }

    /// The same for a reference that the schema depends on. An import is checked only here, so a
    /// module may import more than is at hand. `hints` says whether to spend time on a suggestion.
    pub fn require(&mut self, module: usize, reference: &Reference, hints: bool) -> Parsed<Symbol> {
        let mut mismatches = Vec::new();
        let symbol = self
            .follow(module, reference, &mut mismatches)
            .map_err(|miss| self.explain(miss, reference, hints))?;
        self.assignment(symbol).fault.clone().map_or(Ok(()), Err)?;
        let user = self.enclosing(module, reference.name.span);
        self.users.entry(symbol).or_default().insert(user);
        for note in mismatches {
            self.notes.entry(note).or_default().insert(user);
        }
        Ok(symbol)
    }

    /// The assignment of `module` that `span` is in.
    fn enclosing(&self, module: usize, span: Span) -> Symbol {
        let assignments = &self.modules[module].assignments;
        let after = assignments.partition_point(|each| each.declared.name.span <= span);
        Symbol { module, index: after.saturating_sub(1) }
    }

    /// Puts `note` on the assignment that it is in.
    pub fn note(&mut self, note: Note) {
        let earlier =
            (0..self.modules.len()).filter(|&index| self.modules[index].name.span <= note.span);
        let module = earlier.max_by_key(|&index| self.modules[index].name.span);
        // It may be in a second copy of a module, which is not read.
        let module =
            module.filter(|&index| note.span <= self.tokens[self.modules[index].tokens.end].span);
        if let Some(module) = module.filter(|&index| !self.modules[index].assignments.is_empty()) {
            let about = self.enclosing(module, note.span);
            self.notes.entry(note).or_default().insert(about);
        }
    }

    /// Adds to `mismatches` those of the imports on the way.
    fn follow<'r>(
        &self,
        from: usize,
        reference: &'r Reference,
        mismatches: &mut Vec<Note>,
    ) -> Result<Symbol, Miss<'r>>
    where
        'a: 'r,
    {
        let mut cross = |module: usize, import: usize| {
            let name = &self.modules[module].imports[import].module;
            let source = self.sources[module][import].as_ref().ok_or(Miss::Module(name))?;
            mismatches.extend(source.mismatch.clone().map(|text| Note { span: name.span, text }));
            Ok(source.module)
        };
        let (name, importer) = (&*reference.name.text, &self.modules[from]);
        let mut module = match &reference.module {
            None => from,
            // X.680 13.10: the name is the one that the module has in the imports.
            Some(named) => {
                match importer.imports.iter().position(|each| each.module.text == named.text) {
                    Some(import) => cross(from, import)?,
                    None if named.text == importer.name.text => from,
                    None => imports::only_named(self.modules, named).ok_or(Miss::Module(named))?,
                }
            }
        };
        // A module may pass on what it imports.
        for _ in 0..=self.modules.len() {
            if let Some(&index) = self.assigned[module].get(name) {
                return Ok(Symbol { module, index });
            }
            module = match self.imported[module].get(name).map(Vec::as_slice) {
                Some([first, rest @ ..]) => {
                    let target = |import: usize| {
                        self.sources[module][import].as_ref().map(|source| source.module)
                    };
                    let imports = &self.modules[module].imports;
                    match rest.iter().find(|&&other| target(other) != target(*first)) {
                        None => cross(module, *first)?,
                        Some(&other) => {
                            return Err(Miss::Twice(
                                &imports[*first].module,
                                &imports[other].module,
                            ));
                        }
                    }
                }
                _ if matches!(name, "TYPE-IDENTIFIER" | "ABSTRACT-SYNTAX" | "ObjectDescriptor") => {
                    self.modules.len() - 1
                }
                _ => break,
            };
        }
        Err(Miss::Undefined(module))
    }

    fn explain(&self, miss: Miss<'_>, reference: &Reference, hints: bool) -> Fault {
        let name = &reference.name.text;
        let message = match miss {
            Miss::Module(module) => return imports::unbound(self.modules, module),
            Miss::Twice(first, second) => format!(
                "`{name}` is imported twice; write `{}.{name}` or `{}.{name}`",
                first.text, second.text
            ),
            Miss::Undefined(module) => {
                let hint = if hints { self.hint(module, name) } else { String::new() };
                format!("`{name}` is not defined in `{}`{hint}", self.modules[module].name.text)
            }
        };
        Fault::new(reference.name.span, message)
    }

    fn hint(&self, module: usize, name: &str) -> String {
        let written = &self.assigned[..self.modules.len() - 1];
        match written.iter().position(|names| names.contains_key(name)) {
            Some(other) => format!("; import it from `{}`", self.modules[other].name.text),
            None => suggestion(
                name,
                self.assigned[module].keys().chain(self.imported[module].keys()).copied(),
            ),
        }
    }

    /// Each note, with all the assignments that depend on those that it is about.
    pub fn shared_notes(&self) -> Vec<SharedNote> {
        let with_dependants = |(note, direct): (&Note, &HashSet<Symbol>)| {
            let (mut waiting, mut dependants) = (Vec::from_iter(direct), HashSet::new());
            while let Some(symbol) = waiting.pop() {
                if dependants.insert(self.assignment(*symbol).declared.name.span) {
                    waiting.extend(self.users.get(symbol).into_iter().flatten());
                }
            }
            SharedNote { note: note.clone(), dependants }
        };
        self.notes.iter().map(with_dependants).collect()
    }
}

/// Why a reference leads to no assignment.
enum Miss<'a> {
    /// No module, or more than one, goes by this name.
    Module(&'a Name),
    /// It is imported from both of these modules.
    Twice(&'a Name, &'a Name),
    /// This module does not have it.
    Undefined(usize),
}
