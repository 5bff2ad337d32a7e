//! What names mean at a place in a schema.

use std::rc::Rc;

use super::entities::Entity;
use crate::syntax::ast::Reference;

/// Made-up names grow with nesting; past this they help nobody.
const MAX_NAME: usize = 160;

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
    /// Whether the type follows `CONTAINING`.
    pub is_contents: bool,
}

impl Site {
    pub fn new(env: Rc<Env>, mut name: String) -> Self {
        name.truncate(MAX_NAME);
        Self { env, name, path: Vec::new(), is_contents: false }
    }

    pub fn part(&self, part: &str) -> Self {
        Self {
            path: self.path.clone(),
            ..Self::new(self.env.clone(), format!("{}-{}", self.name, part.trim_start_matches('&')))
        }
    }

    pub fn contents(&self) -> Self {
        Self { is_contents: true, ..self.part("contents") }
    }

    pub fn member(&self, name: &Rc<str>) -> Self {
        let mut site = self.part(name);
        site.path.push(name.clone());
        site
    }
}
