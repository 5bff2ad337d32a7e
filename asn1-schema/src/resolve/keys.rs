//! The `@` paths to the keys of an open type (X.682 10.7).

use std::rc::Rc;

use super::levels::{Enclosing, KeyTarget, Level, Offer};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Distance, KeyPath, Kind};
use crate::syntax::ast::{
    self, Component, ConstraintKind, Element, ElementSet, Name, Path, Setting, Structure, TypeKind,
    ValueKind,
};

/// The keys that the open type in the member at hand has taken.
pub(super) type Keys = Vec<KeyPath>;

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

fn has_member(components: &[Component], name: &str) -> bool {
    components.iter().any(|component| match component {
        Component::Member(member) => &*member.name.text == name,
        Component::Group(_, inside) => has_member(inside, name),
        Component::ComponentsOf(_) | Component::Marker(_) => false,
    })
}

/// The types that are written among `components`.
fn types_of(components: &[Component]) -> Vec<&ast::Type> {
    let each = components.iter().flat_map(|component| match component {
        Component::Member(ast::Member { ty, .. }) | Component::ComponentsOf(ty) => vec![ty],
        Component::Group(_, inside) => types_of(inside),
        Component::Marker(_) => Vec::new(),
    });
    each.collect()
}

/// How many structures around `level` lie inside the one at which `path` starts.
fn start(Path { dots, names }: &Path, level: Option<&Level>) -> Option<usize> {
    let levels = Vec::from_iter(Level::outwards(level).filter(|it| it.boundary.is_none()));
    let structures = Vec::from_iter(levels.iter().filter_map(|level| level.inside.as_ref()));
    let is_sequence = |level: &&Level| {
        level.inside.as_ref().is_some_and(|it| it.0.structure != Structure::Choice)
    };
    // X.682 10.10: dots count from the innermost SEQUENCE or SET, and lists count too.
    let standard = match dots.checked_sub(1) {
        None => structures.len().checked_sub(1),
        Some(more) => (levels.iter().position(is_sequence).map(|first| first + more))
            .filter(|&at| levels.get(at).is_some_and(|level| level.inside.is_some()))
            .map(|at| levels[..at].iter().filter(|level| level.inside.is_some()).count()),
    };
    // Published schemas count without the lists, or forget the dots.
    let mut candidates = standard.into_iter().chain(dots.checked_sub(1)).chain(0..structures.len());
    candidates.find(|&up| {
        structures.get(up).is_some_and(|(it, ..)| {
            has_member(&it.components, &names[0].text)
                || it.offers.borrow().iter().any(|offer| offer.name == *names[0].text)
        })
    })
}

/// How far from `level` the structure is that has `inner` others inside it.
fn distance(level: Option<&Level>, inner: usize) -> Distance {
    let (mut distance, mut left) = (Distance::SIBLING, inner);
    for level in Level::outwards(level) {
        match (&level.inside, level.boundary) {
            (Some(_), _) if left == 0 => break,
            (Some(_), _) => (distance.up, left) = (distance.up + 1, left - 1),
            (None, boundary @ Some(_)) => distance = Distance { boundary, up: 0 },
            (None, None) => {}
        }
    }
    distance
}

impl Resolver<'_> {
    /// Whether a path in `ty` may start outside it, and outside the `inner` structures around it.
    pub(super) fn names_outer_key(&self, ty: &ast::Type, site: &Site, inner: usize) -> bool {
        let is_outer = |path| start(path, site.level.as_deref()).is_none_or(|up| up >= inner);
        match &*ty.kind {
            &TypeKind::Structure(structure, ref all) => {
                let enclosing =
                    Enclosing { structure, components: all.clone(), offers: Rc::default() };
                let site = site.unnamed_member(&enclosing, ty.span);
                types_of(all).into_iter().any(|ty| self.names_outer_key(ty, &site, inner + 1))
            }
            TypeKind::List { element, .. } => self.names_outer_key(element, &site.element(), inner),
            TypeKind::Tagged { inner: ty, .. } => self.names_outer_key(ty, site, inner),
            TypeKind::Constrained(ty, constraints) => {
                self.names_outer_key(ty, site, inner)
                    || constraints.iter().any(|it| match &it.kind {
                        ConstraintKind::Relation(set, paths) => {
                            self.has_path(self.tokens_of(set.span)) || paths.iter().any(is_outer)
                        }
                        ConstraintKind::Containing(ty) => self.names_outer_key(ty, site, inner),
                        _ => self.has_path(it.tokens.clone()),
                    })
            }
            _ => self.has_path(self.tokens_of(ty.span)),
        }
    }

    /// The member, of the type `CLASS.&field`, that `path` names from inside `level`. One that is
    /// not sent before that place, or is beyond a boundary, is found only if `may_be_later`, once
    /// its type is complete.
    pub(super) fn follow(
        &mut self,
        path: &Path,
        level: Option<&Level>,
        may_be_later: bool,
    ) -> Resolved<Option<KeyTarget>> {
        let structures = Vec::from_iter(Level::outwards(level).filter_map(|it| it.inside.as_ref()));
        let Some(mut up) = start(path, level) else { return Ok(None) };
        let mut names: &[Name] = &path.names;
        while up > 0 && names.len() > 1 && names[0].text == structures[up].1.text {
            (up, names) = (up - 1, &names[1..]);
        }
        let (enclosing, _, earlier) = structures[up];
        let (inner, Distance { boundary, up }) = (up, distance(level, up));
        let offers = enclosing.offers.borrow();
        let len = if may_be_later { offers.len() } else { *earlier };
        let position = offers[..len].iter().position(|offer| offer.name == *names[0].text);
        let is_sent =
            may_be_later || (enclosing.structure != Structure::Choice && boundary.is_none());
        let Some(position) = position.filter(|_| is_sent) else {
            return Ok(None);
        };
        let mut key = offers[position].clone();
        drop(offers);
        for name in &names[1..] {
            let Some(target) = key.target else { return Ok(None) };
            let base = self.base(&Kind::Reference(target).into(), true)?;
            let mut members =
                base.kind.members().into_iter().flat_map(|all| self.model.flattened(all));
            let Some(member) = members.find(|it| it.name == *name.text) else { return Ok(None) };
            key = Offer::of(member);
        }
        let path = KeyPath { up, names: names.iter().map(|name| name.text.to_string()).collect() };
        Ok((!key.field.is_empty()).then_some(KeyTarget { path, boundary, inner, position, key }))
    }
}
