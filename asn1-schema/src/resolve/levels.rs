//! The types that are written around a place, which the `@` paths to keys are read against.

use std::cell::RefCell;
use std::rc::Rc;

use crate::model::{Constraint, KeyPath, Member, TypeId};
use crate::syntax::ast::{Component, Name, Structure};

/// A member that is a key, or may hold one.
#[derive(Clone)]
pub(super) struct Offer {
    pub name: String,
    /// The `&id` of its type `CLASS.&id`.
    pub field: Vec<String>,
    /// Its own constraint, if it is an INTEGER.
    pub range: Option<Constraint>,
    pub target: Option<TypeId>,
}

impl Offer {
    pub fn of(member: &Member) -> Self {
        let (field, range) = (member.class_field.clone(), member.ty.constraints.value.clone());
        Self { name: member.name.clone(), field, range, target: member.ty.reference() }
    }
}

/// A SEQUENCE, SET or CHOICE whose members are being resolved.
#[derive(Clone)]
pub(super) struct Enclosing {
    pub structure: Structure,
    pub components: Rc<[Component]>,
    /// Its members so far.
    pub offers: Rc<RefCell<Vec<Offer>>>,
}

/// One of the types that are written around a place.
pub(super) struct Level {
    pub outer: Option<Rc<Level>>,
    /// The structure, the member that the place is in, and how many come before that. A list and a
    /// boundary have none.
    pub inside: Option<(Enclosing, Name, usize)>,
    /// Its number, if it is a [boundary](super::boundaries).
    pub boundary: Option<usize>,
}

impl Level {
    /// `first`, then each level around it.
    pub fn outwards(first: Option<&Self>) -> impl Iterator<Item = &Self> {
        std::iter::successors(first, |level| level.outer.as_deref())
    }
}

/// Where a path leads.
#[derive(Clone)]
pub(super) struct KeyTarget {
    pub path: KeyPath,
    /// The outermost boundary on the way, at which `path` then starts.
    pub boundary: Option<usize>,
    /// The place of the path's first member in its structure.
    pub position: usize,
    pub key: Offer,
}
