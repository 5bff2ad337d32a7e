//! The `@` paths to the keys of an open type (X.682 10.7).

use super::levels::{KeyTarget, Level, Offer};
use super::progress::Resolved;
use super::resolver::Resolver;
use crate::model::{KeyPath, Kind};
use crate::syntax::ast::{
    self, Component, ConstraintKind, Element, ElementSet, Name, Path, Setting, Structure, ValueKind,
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

pub(super) fn has_member(components: &[Component], name: &str) -> bool {
    components.iter().any(|component| match component {
        Component::Member(member) => &*member.name.text == name,
        Component::Group(_, inside) => has_member(inside, name),
        Component::ComponentsOf(_) | Component::Marker(_) => false,
    })
}

/// How many structures lie inside the one at which `path` starts. `levels` has the innermost first.
fn start(Path { dots, names }: &Path, levels: &[&Level]) -> Option<usize> {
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

impl Resolver<'_> {
    /// The member, of the type `CLASS.&field`, that `path` names from inside `level`. One that is
    /// not sent before that place is found only if `may_be_later`, once its type is complete.
    pub(super) fn follow(
        &mut self,
        path: &Path,
        level: Option<&Level>,
        may_be_later: bool,
    ) -> Resolved<Option<KeyTarget>> {
        let levels = Vec::from_iter(Level::outwards(level));
        let structures = Vec::from_iter(levels.iter().filter_map(|level| level.inside.as_ref()));
        // X.682 10.10: a path without dots starts at the outermost type, even from an argument.
        let around = levels.last().and_then(|level| level.around_argument.as_deref());
        let is_outside = std::iter::successors(around, |it| {
            it.outer.as_deref().or(it.around_argument.as_deref())
        })
        .filter_map(|level| level.inside.as_ref())
        .last()
        .is_some_and(|it| path.dots == 0 && has_member(&it.0.components, &path.names[0].text));
        let Some(mut up) = start(path, &levels).filter(|_| !is_outside) else { return Ok(None) };
        let mut names: &[Name] = &path.names;
        while up > 0 && names.len() > 1 && names[0].text == structures[up].1.text {
            (up, names) = (up - 1, &names[1..]);
        }
        let (enclosing, _, earlier) = structures[up];
        let offers = enclosing.offers.borrow();
        let len = if may_be_later { offers.len() } else { *earlier };
        let position = offers[..len].iter().position(|offer| offer.name == *names[0].text);
        let is_sent = may_be_later || enclosing.structure != Structure::Choice;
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
        Ok((!key.field.is_empty()).then_some(KeyTarget { path, position, key }))
    }
}
