//! Types that name a key outside themselves, and are not used where they are written (X.682 10.13).
//!
//! Such are the arguments of a parameterised type, the type after `COMPONENTS OF` or `<`, and the
//! types in the object set of a table. They are resolved inside a *boundary*. An open type whose key
//! lies beyond that stays encoded, and its check goes wherever the type is used or copied. At the
//! boundary one more check gathers all those, and takes them on to their keys.

use std::rc::Rc;

use super::levels::{Enclosing, start};
use super::pending::Work;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::Type;
use crate::source::Span;
use crate::syntax::ast::{self, Component, ConstraintKind, Tokens, TypeKind};

/// The types that are written among `components`.
fn types_of(components: &[Component]) -> Vec<&ast::Type> {
    let each = components.iter().flat_map(|component| match component {
        Component::Member(ast::Member { ty, .. }) | Component::ComponentsOf(ty) => vec![ty],
        Component::Group(_, inside) => types_of(inside),
        Component::Marker(_) => Vec::new(),
    });
    each.collect()
}

impl Resolver<'_> {
    /// Whether `written` has an `@` path.
    fn has_path(&self, written: Tokens) -> bool {
        self.tokens[written].iter().any(|token| &*token.text == "@")
    }

    /// The number of a new boundary around `written`, unless that can name no key outside it.
    pub(super) fn boundary(&mut self, written: Span, site: &Site) -> Option<usize> {
        let is_needed = site.level.is_some() && self.has_path(self.tokens_of(written));
        self.has_boundaries |= is_needed;
        is_needed.then(|| self.new_number())
    }

    /// Gives `ty`, which comes out of the `boundary` around `written`, the check of that.
    pub(super) fn defer_boundary(&mut self, ty: &mut Type, boundary: Option<usize>, written: Span) {
        if let Some(number) = boundary {
            let quotation = self.quotation(&self.tokens_of(written));
            self.defer(ty, ty.clone(), quotation, Work::Boundary(number));
        }
    }

    /// The boundaries whose checks are among those of `ty`.
    pub(super) fn boundaries_of(&self, ty: &Type) -> Vec<usize> {
        let number = |job: usize| match self.jobs[job].work {
            Work::Boundary(number) => Some(number),
            _ => None,
        };
        self.model.checks(ty).iter().filter_map(|check| number(check.source.job()?)).collect()
    }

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
}
