//! What names mean at a place in a schema.

use std::collections::HashMap;
use std::rc::Rc;

use super::entities::Entity;
use crate::diagnostic::suggestion;
use crate::syntax::ast::{Module, Name, Reference};
use crate::syntax::{Fault, Parsed};

/// Made-up names grow with nesting; past this they help nobody.
const MAX_NAME: usize = 160;

/// An assignment: its module, and its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Symbol {
    pub module: usize,
    pub index: usize,
}

/// The module that some text is in, and the arguments of the assignment around it.
pub(super) struct Env {
    pub module: usize,
    /// The module that gets the definitions made here.
    pub home: usize,
    pub bindings: Vec<(Rc<str>, Entity)>,
    /// How many instances led to this one.
    pub generation: usize,
}

impl Env {
    pub fn of(module: usize) -> Self {
        Self { module, home: module, bindings: Vec::new(), generation: 0 }
    }

    pub fn binding(&self, reference: &Reference) -> Option<&Entity> {
        let found = self.bindings.iter().find(|(name, _)| *name == reference.name.text);
        found.filter(|_| reference.module.is_none()).map(|(_, entity)| entity)
    }
}

/// A place where a type is written.
#[derive(Clone)]
pub(super) struct Site {
    pub env: Rc<Env>,
    /// What to call a type that is written out here.
    pub name: String,
    /// The members that lead here from the outermost type, for `@` to be read against.
    pub path: Vec<Rc<str>>,
}

impl Site {
    pub fn new(env: Rc<Env>, mut name: String) -> Self {
        name.truncate(MAX_NAME);
        Self { env, name, path: Vec::new() }
    }

    pub fn part(&self, part: &str) -> Self {
        Self {
            path: self.path.clone(),
            ..Self::new(self.env.clone(), format!("{}-{}", self.name, part.trim_start_matches('&')))
        }
    }

    pub fn member(&self, name: &Rc<str>) -> Self {
        let mut site = self.part(name);
        site.path.push(name.clone());
        site
    }
}

pub(super) struct Scopes<'a> {
    modules: &'a [Module],
    by_name: HashMap<&'a str, usize>,
    assigned: Vec<HashMap<&'a str, usize>>,
    /// For each module and symbol, the modules that it is imported from.
    imported: Vec<HashMap<&'a str, Vec<&'a Name>>>,
}

impl<'a> Scopes<'a> {
    pub fn new(modules: &'a [Module], faults: &mut Vec<Fault>) -> Self {
        let mut index_names = |names: &mut dyn Iterator<Item = &'a Name>, what: &str| {
            let mut table = HashMap::new();
            for (index, name) in names.enumerate() {
                if *table.entry(&*name.text).or_insert(index) != index {
                    faults.push(Fault::new(
                        name.span,
                        format!("{what}`{}` is defined twice", name.text),
                    ));
                }
            }
            table
        };
        let by_name = index_names(&mut modules.iter().map(|module| &module.name), "the module ");
        let (mut assigned, mut imported) = (Vec::new(), Vec::new());
        for module in modules {
            assigned.push(index_names(
                &mut module.assignments.iter().map(|each| &each.declared.name),
                "",
            ));
            let mut sources = HashMap::<_, Vec<_>>::new();
            for (symbol, source) in &module.imports {
                sources.entry(&*symbol.text).or_default().push(source);
            }
            imported.push(sources);
        }
        Self { modules, by_name, assigned, imported }
    }

    fn module(&self, name: &Name) -> Parsed<usize> {
        self.by_name.get(&*name.text).copied().ok_or_else(|| {
            let near = suggestion(&name.text, self.by_name.keys().copied());
            Fault::new(
                name.span,
                format!("the module `{}` is not in the files given{near}", name.text),
            )
        })
    }

    /// An import is checked only when it is used, so a module may import more than is at hand.
    /// `hints` says whether to spend time on a suggestion.
    pub fn find(&self, from: usize, reference: &Reference, hints: bool) -> Parsed<Symbol> {
        let name = &reference.name;
        let mut module =
            reference.module.as_ref().map_or(Ok(from), |module| self.module(module))?;
        // A module may pass on what it imports.
        for _ in 0..=self.modules.len() {
            if let Some(&index) = self.assigned[module].get(&*name.text) {
                return Ok(Symbol { module, index });
            }
            module = match self.imported[module].get(&*name.text).map(Vec::as_slice) {
                Some([first, rest @ ..]) => {
                    match rest.iter().find(|other| other.text != first.text) {
                        None => self.module(first)?,
                        Some(other) => {
                            let (name, span) = (&name.text, name.span);
                            let message = format!(
                                "`{name}` is imported twice; write `{}.{name}` or `{}.{name}`",
                                first.text, other.text
                            );
                            return Err(Fault::new(span, message));
                        }
                    }
                }
                _ if matches!(
                    &*name.text,
                    "TYPE-IDENTIFIER" | "ABSTRACT-SYNTAX" | "ObjectDescriptor"
                ) =>
                {
                    self.modules.len() - 1
                }
                _ => break,
            };
        }
        let hint = if hints { self.hint(module, &name.text) } else { String::new() };
        Err(Fault::new(
            name.span,
            format!("`{}` is not defined in `{}`{hint}", name.text, self.modules[module].name.text),
        ))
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
}
