//! The two stages of a definition: its head (tags, constraints, kind), and then its inside.
//!
//! Referring to a type needs neither, which is what lets types recurse.

use std::collections::HashMap;
use std::rc::Rc;

use super::progress::Stage;
use super::scope::{Env, Site};
use crate::model::{Constraints, Enumeration, Kind, TypeId};
use crate::syntax::ast::{self, Component, Setting, Structure};

/// How far one definition has come.
pub(super) struct Stages {
    pub head: Stage<Head>,
    pub inside: Stage<(Inside, Site)>,
    /// Filled in with the head.
    pub numbers: Numbers,
    /// What is applied to the inside, once that is known.
    pub contents: Vec<Contents>,
}

/// A `CONTAINING` inside `WITH COMPONENTS`.
#[derive(Clone)]
pub(super) struct Contents {
    /// The members that lead to the string.
    pub path: Vec<Rc<str>>,
    pub ty: ast::Type,
    pub env: Rc<Env>,
    /// The index of the constraint's first token.
    pub start: usize,
}

pub(super) struct Head {
    pub ty: ast::Type,
    /// For `Name Type ::= { values }`.
    pub values: Option<Setting>,
    pub site: Site,
}

pub(super) enum Inside {
    ComponentList(Structure, Rc<[Component]>),
    /// The members of another type.
    Copy(TypeId),
    /// The element of a list, if it puts a constraint on that list.
    Element {
        set: bool,
        identifier: Option<Rc<str>>,
        element: ast::Type,
    },
}

/// The named numbers of an INTEGER or the items of an ENUMERATED, by name.
pub(super) type Numbers = Rc<HashMap<String, i128>>;

pub(super) fn numbers(kind: &Kind) -> Numbers {
    let named: Vec<_> = match kind {
        Kind::Integer(all) => all.iter().collect(),
        Kind::Enumerated(all) => all.items().collect(),
        _ => Vec::new(),
    };
    Rc::new(named.into_iter().map(|item| (item.name.clone(), item.number)).collect())
}

/// A type seen through its references.
pub(super) struct Base {
    /// Without its named numbers or items, which would be copied for each value of the type.
    pub kind: Kind,
    pub numbers: Numbers,
    pub constraints: Constraints,
    /// Whether `constraints` is all that the schema says.
    pub exact: bool,
}

impl Base {
    /// `kind`, whose named numbers or items are `numbers`, without any constraint.
    pub fn new(kind: &Kind, numbers: Numbers) -> Self {
        let kind = match kind {
            Kind::Integer(_) => Kind::Integer(Vec::new()),
            Kind::Enumerated(_) => Kind::Enumerated(Enumeration::default()),
            other => other.clone(),
        };
        Self { kind, numbers, constraints: Constraints::default(), exact: true }
    }
}
