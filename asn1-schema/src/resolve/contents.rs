//! The constraints that say what a string or an open type holds (X.682 11, X.680 51.6).
//!
//! Inside `WITH COMPONENTS` such a constraint changes the type of a component. So each type on the
//! way to that component is copied, and the copy gets the new type.

use std::rc::Rc;

use super::levels::Keys;
use super::pending::Work;
use super::progress::{Resolved, Stage};
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::{Contents, Inside};
use crate::model::{ComponentList, Kind, Origin, Presence, Role, Source, Type, TypeId};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{self, BUILTIN, ConstraintKind, Element, ElementSet, Tokens};

/// In a path, the elements of a list.
const ELEMENTS: &str = "";

/// Those of `all` that lead through the member `name`, as seen from there.
fn behind(all: &[Contents], name: &str) -> Vec<Contents> {
    let own = all.iter().filter(|it| it.path.first().is_some_and(|first| **first == *name));
    own.map(|it| Contents { path: it.path[1..].to_vec(), ..it.clone() }).collect()
}

/// X.690 8.18.5: the `data-value` of an EXTERNAL is sent in any alternative of its `encoding`.
fn as_sent(contents: Contents) -> Vec<Contents> {
    if !matches!(&contents.path[..], [only] if **only == *"data-value") {
        return vec![contents];
    }
    let through =
        |name: &str| Contents { path: vec!["encoding".into(), name.into()], ..contents.clone() };
    ["single-ASN1-type", "octet-aligned", "arbitrary"].map(through).into()
}

impl Resolver<'_> {
    /// Applies `CONTAINING inner` to `ty`.
    pub(super) fn contain(
        &mut self,
        ty: &mut Type,
        inner: &ast::Type,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<()> {
        let bits = match self.base(ty, false)?.kind {
            Kind::OctetString => false,
            Kind::BitString(names) if names.is_empty() => true,
            _ => {
                let text = "CONTAINING needs an OCTET STRING, or a BIT STRING without named bits";
                return self.fail(inner.span, text);
            }
        };
        let inner = self.inner(inner, &site.contents(), keys)?;
        *ty = Type { kind: Kind::Containing { bits, inner }, ..self.model.written_out(ty) };
        Ok(())
    }

    /// Whether the constraint `tokens` may say more of the string that `contents` is for, such as
    /// its size. That must then stay a plain string, whose bytes a check decodes.
    fn says_more(&self, tokens: &Tokens, Contents { path, .. }: &Contents) -> bool {
        let Some(last) = path.last() else { return true };
        let name = if **last == *ELEMENTS { "COMPONENT" } else { last };
        self.tokens[tokens.clone()].windows(3).any(|three| {
            *three[0].text == *name
                && &*three[1].text == "("
                && !matches!(&*three[2].text, "CONTAINING" | "WITH")
        })
    }

    /// Applies each `CONTAINING` inside `constraint` to `ty`, which may be the whole of `owner`.
    pub(super) fn contain_inside(
        &mut self,
        ty: &mut Type,
        owner: Option<TypeId>,
        constraint: &ast::Constraint,
        site: &Site,
    ) -> Resolved<()> {
        let mut all = Vec::new();
        self.find_contents(constraint, &[], site, &mut all)?;
        all.retain(|it| !self.says_more(&constraint.tokens, it));
        if all.is_empty() { Ok(()) } else { self.retype(ty, owner, all, &site.name) }
    }

    /// Adds the `CONTAINING`s of `constraint`, which is on the part at `path`, to `found`.
    fn find_contents(
        &mut self,
        constraint: &ast::Constraint,
        path: &[Rc<str>],
        site: &Site,
        found: &mut Vec<Contents>,
    ) -> Resolved<()> {
        let start = constraint.tokens.start;
        let tokens = &self.tokens[constraint.tokens.clone()];
        if !tokens.iter().any(|token| &*token.text == "CONTAINING") {
            return Ok(());
        }
        match &constraint.kind {
            // A copy of the type would be used where the key is not. The job checks such bytes.
            ConstraintKind::Containing(ty) if self.names_outer_key(ty, site, 0) => Ok(()),
            ConstraintKind::Containing(ty) => {
                let env = site.env.clone();
                found.push(Contents { path: path.to_vec(), ty: ty.clone(), env, start });
                Ok(())
            }
            ConstraintKind::Elements(ElementSet {
                root: Some(root), extensible: false, ..
            }) => self.deeper(tokens[0].span, |this| this.find_in_element(root, path, site, found)),
            _ => Ok(()),
        }
    }

    /// X.680 51.8.3 allows them only where they hold for every value, and so in no union.
    fn find_in_element(
        &mut self,
        element: &Element,
        path: &[Rc<str>],
        site: &Site,
        found: &mut Vec<Contents>,
    ) -> Resolved<()> {
        let through = |name: Rc<str>| [path, &[name]].concat();
        match element {
            Element::Nested(set) if !set.extensible => {
                set.root.iter().try_for_each(|it| self.find_in_element(it, path, site, found))
            }
            Element::Intersection(all) => {
                all.iter().try_for_each(|it| self.find_in_element(it, path, site, found))
            }
            Element::Each(inner) => {
                self.find_contents(inner, &through(ELEMENTS.into()), site, found)
            }
            Element::Components(block) => {
                // The constraint's own job warns of any fault in it.
                let written = Parser::new(self.tokens, block.clone()).component_constraints();
                for named in written.into_iter().flat_map(|it| it.named) {
                    if let Some(inner) = &named.constraint {
                        self.find_contents(inner, &through(named.name.text), site, found)?;
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Gives `ty` the contents that `all` say. A copy that it needs is called `name`, unless `ty` is
    /// the whole of `owner`. What does not fit is left to the constraint's job, which checks the bytes.
    fn retype(
        &mut self,
        ty: &mut Type,
        owner: Option<TypeId>,
        mut all: Vec<Contents>,
        name: &str,
    ) -> Resolved<()> {
        if all.is_empty() {
            return Ok(());
        }
        let kind = self.base(ty, false)?.kind;
        for check in self.model.checks(ty) {
            if let Source::Job(index) = check.source
                && let Work::Subtype(tokens, _) = &self.jobs[index].work
            {
                all.retain(|it| !self.says_more(tokens, it));
            }
        }
        let Some(first) = all.first().cloned() else { return Ok(()) };
        let (site, span) = (Site::new(first.env.clone(), name.to_owned()), first.ty.span);
        let definition = self.model.definition_of(ty).map(|id| &self.model[id]);
        let builtin = definition.filter(|it| self.model.modules[it.module].name == BUILTIN);
        match (kind, first.path.is_empty(), builtin.map(|it| it.name == "External")) {
            (Kind::OctetString | Kind::BitString(_), true, _) => {
                self.applied_contents.insert(first.start);
                self.contain(ty, &first.ty, &site, &mut Keys::new())
            }
            (Kind::Any, true, _) => {
                self.applied_contents.insert(first.start);
                let held = self.ty(&first.ty, &site.contents())?;
                let id = self.keyless_table(vec![held], &site, span)?;
                *ty = Type { kind: Kind::Reference(id), ..self.model.written_out(ty) };
                Ok(())
            }
            (Kind::List { .. }, false, _) => {
                self.base(ty, true)?;
                *ty = self.model.written_out(ty);
                let Kind::List { element, .. } = &mut ty.kind else { return Ok(()) };
                self.retype(element, None, behind(&all, ELEMENTS), &site.part("item").name)
            }
            // The value in an EMBEDDED PDV stays bytes, which its identification describes.
            (Kind::Sequence(_), _, Some(false)) => Ok(()),
            (Kind::Sequence(_) | Kind::Set(_) | Kind::Choice(_), false, builtin) => {
                if builtin.is_some() {
                    all = all.into_iter().flat_map(as_sent).collect();
                }
                // Without a reference, the members are written here, and are the owner's already.
                let copy = ty.reference().map(|id| self.copy_of(id, ty, owner, &site, span));
                if let Some(id) = copy.transpose()?.or(owner) {
                    self.stages[id.0].contents.extend(all);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Makes `ty` a copy of the `original` that it refers to. The members are still to come.
    fn copy_of(
        &mut self,
        original: TypeId,
        ty: &mut Type,
        owner: Option<TypeId>,
        site: &Site,
        span: Span,
    ) -> Resolved<TypeId> {
        let id = if let Some(owner) = owner {
            *ty = self.model.written_out(ty);
            owner
        } else {
            let id = self.define(site, Origin::Inline, span)?;
            self.model.definitions[id.0].ty = self.model.written_out(&self.model[original].ty);
            ty.xml_name = self.model.xml_reference(ty).map(str::to_owned);
            ty.kind = Kind::Reference(id);
            id
        };
        self.stages[id.0].inside = Stage::Waiting((Inside::Copy(original), site.clone()));
        Ok(id)
    }

    /// Gives the `members` of the type at `site` the contents that `all` say.
    pub(super) fn retype_members(
        &mut self,
        members: &mut ComponentList,
        all: &[Contents],
        site: &Site,
    ) -> Resolved<()> {
        for member in &mut members.members {
            let own = site.part(&member.name);
            // A DEFAULT is a value of the type as it was.
            if matches!(member.presence, Presence::Default(_)) {
                continue;
            } else if member.role != Role::Group {
                self.retype(&mut member.ty, None, behind(all, &member.name), &own.name)?;
                continue;
            }
            // A group belongs to one type.
            let mut group = self.model.written_out(&member.ty);
            if let Some(members) = group.kind.members_mut() {
                self.retype_members(members, all, site)?;
            }
            let id = self.define(&own, Origin::Group, member.span)?;
            self.model.definitions[id.0].ty = group;
            member.ty.kind = Kind::Reference(id);
        }
        Ok(())
    }
}
