//! The work that waits until every type is known.

use std::rc::Rc;

use super::levels::{KeyTarget, Level};
use super::progress::Slot;
use super::scope::{Class, ObjectSet, Site};
use crate::model::{Condition, Type};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Path, Tokens};

/// What the columns of a table are made from. They wait, since their types may hold the table.
pub(super) struct Columns {
    pub class: Rc<Class>,
    /// That of each row.
    pub objects: Vec<usize>,
    /// The fields that are keys.
    pub keys: Vec<String>,
}

/// A constraint that becomes a check.
pub(super) struct Job {
    pub subject: Type,
    /// Where the constraint is, and what it says.
    pub quotation: (Span, String),
    pub work: Work,
    pub result: Option<Slot<Condition>>,
}

#[derive(Clone)]
pub(super) enum Work {
    /// A set of elements, with any brackets around it.
    Subtype(Tokens, Site),
    /// The same without its marker. Its job is next after that of each [`Self::Subtype`] with one.
    Root(Tokens, Site),
    /// The string holds an encoding of this type.
    Contents(ast::Type, Site),
    /// Its parts are as the keys beyond the [boundary](super::boundaries) with this number ask.
    Boundary(usize),
    /// The open type has one of these types.
    Types(Vec<Type>),
    /// The value is one of those that the objects of `set` have in `fields`.
    Column { set: ObjectSet, fields: Vec<Name> },
    /// The value is that of an object that its keys select.
    Relation(Relation),
}

/// A table constraint as it is written: `CLASS.&a.&b ({Set}{@key})`.
#[derive(Clone)]
pub(super) struct Relation {
    pub class: Rc<Class>,
    pub set: ObjectSet,
    pub fields: Vec<Name>,
    pub paths: Vec<Path>,
    /// What the paths are read against.
    pub level: Option<Rc<Level>>,
    /// The [boundary](super::boundaries) around the set.
    pub boundary: Option<usize>,
    /// Where they lead, if each leads to a key that is written earlier.
    pub keys: Option<Vec<KeyTarget>>,
    /// If an enum has the types of the other objects, those whose values are to be checked.
    pub only: Option<Vec<usize>>,
}

impl Relation {
    /// That of `CLASS.&fields ({set}{paths})` at `site`, whose keys are still to be found.
    pub fn new(
        class: Rc<Class>,
        set: ObjectSet,
        fields: Vec<Name>,
        paths: &[Path],
        site: &Site,
    ) -> Self {
        let (paths, level) = (paths.to_vec(), site.level.clone());
        Self { class, set, fields, paths, level, boundary: None, keys: None, only: None }
    }
}
