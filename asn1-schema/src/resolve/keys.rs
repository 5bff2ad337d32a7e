//! The `@` paths to the keys of an open type (X.682 10.7).

use super::levels::{KeyTarget, Level, Offer, distance, start};
use super::progress::Resolved;
use super::resolver::Resolver;
use crate::model::{Distance, KeyPath, Kind};
use crate::syntax::ast::{
    self, ConstraintKind, Element, ElementSet, Name, Path, Setting, Structure, ValueKind,
};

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

impl Resolver<'_> {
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
