//! The members that can be the key of an open type, and the `@` paths to them (X.682 10.7).

use std::rc::Rc;

use super::scope::Site;
use crate::source::Span;
use crate::syntax::ast::{
    self, ConstraintKind, Element, ElementSet, Name, Path, Setting, TypeKind, ValueKind,
};

/// A member that a later one can take as its key.
pub(super) struct Key {
    name: Rc<str>,
    /// The `&id` of its type `CLASS.&id`.
    pub fields: Vec<Name>,
    span: Span,
}

/// The keys on offer to the member in hand.
#[derive(Default)]
pub(super) struct Keys {
    pub offered: Vec<Key>,
    /// The one that it took, and whether its table admits no other keys than its own.
    pub used: Option<(usize, bool)>,
}

/// The object set and the paths, if `constraint` has the form of a table constraint.
pub(super) fn as_table(constraint: &ast::Constraint) -> Option<(&ast::Value, &[Path])> {
    match &constraint.kind {
        ConstraintKind::Relation(set, paths) => Some((set, paths)),
        ConstraintKind::Elements(ElementSet {
            root: Some(Element::Single(Setting::Value(set))),
            ..
        }) if matches!(set.kind, ValueKind::Block(_)) => Some((set, &[])),
        _ => None,
    }
}

/// Whether other constraints make it a different type from the keys of a table.
fn is_narrowed(ty: &ast::Type) -> bool {
    match &*ty.kind {
        TypeKind::Tagged { inner, .. } => is_narrowed(inner),
        TypeKind::Constrained(_, constraints) => {
            constraints.iter().any(|each| as_table(each).is_none())
        }
        _ => false,
    }
}

impl Keys {
    pub fn offer(&mut self, member: &ast::Member) {
        if let Some(reference) = member
            .ty
            .core()
            .reference()
            .filter(|reference| !reference.fields.is_empty() && !is_narrowed(&member.ty))
        {
            self.offered.push(Key {
                name: member.name.text.clone(),
                fields: reference.fields.clone(),
                span: member.ty.core().span,
            });
        }
    }

    pub fn start_member(&mut self) {
        self.used = None;
    }

    pub fn used_name(&self) -> Option<String> {
        self.used.map(|(index, _)| self.offered[index].name.to_string())
    }

    /// The place of the note on the key, if the member's table enforces the key's constraint.
    pub fn enforced_note(&self) -> Option<Span> {
        self.used.filter(|&(_, closed)| closed).map(|(index, _)| self.offered[index].span)
    }

    /// X.682 10.7: without dots a path starts at the outermost type, else that many levels up.
    pub fn follow(&self, paths: &[Path], site: &Site) -> Option<usize> {
        let [Path { dots, names }] = paths else { return None };
        let (_, enclosing) = site.path.split_last()?;
        let start = if *dots == 0 { 0 } else { site.path.len().checked_sub(*dots)? };
        let (key, parents) = names.split_last()?;
        let is_sibling = parents.iter().map(|name| &name.text).eq(&enclosing[start..]);
        self.offered.iter().position(|offered| is_sibling && offered.name == key.text)
    }
}
