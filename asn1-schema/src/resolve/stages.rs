//! The two stages of a definition: its head (tags, constraints, kind), and then its inside.
//!
//! Referring to a type needs neither, which is what lets types recurse.

use std::rc::Rc;

use super::progress::Stage;
use super::scope::Site;
use crate::model::{Constraints, Kind};
use crate::syntax::ast::{self, Component, Setting, Structure};

/// How far one definition has come.
pub(super) struct Stages {
    pub head: Stage<Head>,
    pub inside: Stage<(Inside, Site)>,
}

pub(super) struct Head {
    pub ty: ast::Type,
    /// For `Name Type ::= { values }`.
    pub values: Option<Setting>,
    pub site: Site,
}

pub(super) enum Inside {
    Members(Structure, Rc<[Component]>),
    /// The element of a list, if it puts a constraint on that list.
    Element {
        set: bool,
        element: ast::Type,
    },
}

/// A type seen through its references.
pub(super) struct Base {
    pub kind: Kind,
    pub constraints: Constraints,
    /// Whether `constraints` is all that the schema says.
    pub exact: bool,
}
