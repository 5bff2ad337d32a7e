//! The members of a SEQUENCE, SET or CHOICE (X.680 25, 27, 29).

use std::collections::HashSet;
use std::rc::Rc;

use super::levels::{Enclosing, Keys, Offer};
use super::progress::{Failed, Resolved};
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{ComponentList, Kind, Member, Origin, Presence, Role, Tag, TagClass, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Component, Structure, Tagging, TypeKind};

/// A member before automatic tagging.
struct Draft {
    member: Member,
    is_parameter: bool,
    /// Which `[[ ]]` it is in, counted from 1.
    group: Option<usize>,
}

fn has_tag(component: &Component) -> bool {
    match component {
        Component::Member(member) => matches!(*member.ty.kind, TypeKind::Tagged { .. }),
        Component::Group(_, components) => components.iter().any(has_tag),
        Component::ComponentsOf(_) | Component::Marker(_) => false,
    }
}

/// X.680 25.10: the whole root first, so that additions never move its tags.
fn tag_automatically(drafts: &mut [Draft]) {
    let (root, additions): (Vec<_>, Vec<_>) =
        drafts.iter_mut().partition(|draft| draft.member.role == Role::Root);
    for (draft, number) in root.into_iter().chain(additions).zip(0..) {
        draft.member.ty.tag(Tag { class: TagClass::Context, number, explicit: draft.is_parameter });
    }
}

impl Resolver<'_> {
    pub(super) fn members(
        &mut self,
        structure: Structure,
        components: &Rc<[Component]>,
        site: &Site,
        span: Span,
    ) -> Resolved<ComponentList> {
        let module = &self.modules[site.env.module];
        let enclosing =
            Enclosing { structure, components: components.clone(), offers: Rc::default() };
        let mut drafts = Vec::new();
        let (mut markers, mut groups, mut outcome) = (0, 0, Ok(()));
        let mut second_root = None;
        for component in components.iter() {
            let role = if markers == 1 { Role::Addition } else { Role::Root };
            let result = match component {
                Component::Marker(span) if markers == 2 => {
                    self.fail(*span, "a type has at most two extension markers")
                }
                Component::Marker(_) => {
                    markers += 1;
                    second_root = (markers == 2).then_some(drafts.len());
                    Ok(())
                }
                Component::Group(span, _) if markers != 1 => {
                    self.fail(*span, "`[[` belongs among the additions, after `...`")
                }
                Component::Group(_, inside) => {
                    groups += 1;
                    let first = drafts.len();
                    let results: Vec<_> = inside
                        .iter()
                        .map(|each| self.component(&enclosing, each, Role::Root, site, &mut drafts))
                        .collect();
                    for draft in &mut drafts[first..] {
                        draft.member.role = Role::Addition;
                        draft.group = (structure != Structure::Choice).then_some(groups);
                    }
                    results.into_iter().collect()
                }
                _ => self.component(&enclosing, component, role, site, &mut drafts),
            };
            outcome = outcome.and(result);
        }
        outcome?;
        self.check_drafts(structure, &drafts, second_root, span)?;
        let automatic = module.tagging == Tagging::Automatic && !components.iter().any(has_tag);
        if automatic {
            tag_automatically(&mut drafts);
        }
        let after_additions = second_root.map_or(0, |start| drafts.len() - start);
        let members = self.build_groups(drafts, automatic, site)?;
        let insertion_point =
            (markers > 0 || module.extensibility_implied).then(|| members.len() - after_additions);
        Ok(ComponentList { members, insertion_point, automatic, keeps_rest: false })
    }

    fn check_drafts(
        &mut self,
        structure: Structure,
        drafts: &[Draft],
        second_root: Option<usize>,
        span: Span,
    ) -> Resolved<()> {
        let mut names = HashSet::new();
        if let Some(Draft { member, .. }) =
            drafts.iter().find(|draft| !names.insert(&draft.member.name))
        {
            return self
                .fail(member.span, format!("there are two members named `{}`", member.name));
        }
        if structure == Structure::Choice {
            if let Some(late) = second_root.and_then(|start| drafts.get(start)) {
                return self.fail(late.member.span, "in a CHOICE nothing follows the second `...`");
            }
            if drafts.first().is_none_or(|first| first.member.role != Role::Root) {
                return self.fail(span, "a CHOICE needs an alternative before any `...`");
            }
        }
        Ok(())
    }

    fn build_groups(
        &mut self,
        drafts: Vec<Draft>,
        automatic: bool,
        site: &Site,
    ) -> Resolved<Vec<Member>> {
        let mut members = Vec::new();
        let mut drafts = drafts.into_iter().peekable();
        while let Some(Draft { member, group, .. }) = drafts.next() {
            let Some(number) = group else {
                members.push(member);
                continue;
            };
            let (name, span) = (format!("group-{number}"), member.span);
            let rest = std::iter::from_fn(|| drafts.next_if(|draft| draft.group == group))
                .map(|draft| draft.member);
            let inside = std::iter::once(member)
                .chain(rest)
                .map(|member| Member { role: Role::Root, ..member })
                .collect();
            let id = self.define(&site.part(&name), Origin::Group, span)?;
            self.model.definitions[id.0].ty = Kind::Sequence(ComponentList {
                members: inside,
                automatic,
                ..ComponentList::default()
            })
            .into();
            let group = Member::required(&name, Kind::Reference(id).into());
            members.push(Member { presence: Presence::Optional, role: Role::Group, span, ..group });
        }
        Ok(members)
    }

    fn component(
        &mut self,
        enclosing: &Enclosing,
        component: &Component,
        role: Role,
        site: &Site,
        drafts: &mut Vec<Draft>,
    ) -> Resolved<()> {
        match component {
            Component::Member(written) => {
                let member = self.member(enclosing, written, role, site)?;
                enclosing.offers.borrow_mut().push(Offer::of(&member));
                drafts.push(Draft {
                    member,
                    is_parameter: site.is_parameter(&written.ty),
                    group: None,
                });
                Ok(())
            }
            Component::ComponentsOf(ty) => {
                let site = site.part("components").unnamed_member(enclosing, ty.span);
                let boundary = self.boundary(ty.span, &site);
                let included = self.ty(ty, &site.bounded(boundary))?;
                let members = match (self.base(&included, true)?.kind, enclosing.structure) {
                    (Kind::Sequence(all), Structure::Sequence)
                    | (Kind::Set(all), Structure::Set) => all.members,
                    _ => {
                        return self.fail(
                            ty.span,
                            "COMPONENTS OF takes a SEQUENCE in a SEQUENCE, or a SET in a SET",
                        );
                    }
                };
                self.spend(members.len(), ty.span)?;
                // X.680 25.5: the additions of the other type stay behind.
                for member in members.into_iter().filter(|member| member.role == Role::Root) {
                    let mut member = Member { role, span: ty.span, ..member };
                    self.defer_boundary(&mut member.ty, boundary, ty.span);
                    enclosing.offers.borrow_mut().push(Offer::of(&member));
                    drafts.push(Draft { member, is_parameter: false, group: None });
                }
                Ok(())
            }
            Component::Marker(_) | Component::Group(..) => Err(Failed),
        }
    }

    fn member(
        &mut self,
        enclosing: &Enclosing,
        written: &ast::Member,
        role: Role,
        site: &Site,
    ) -> Resolved<Member> {
        let span = written.name.span;
        if enclosing.structure == Structure::Choice
            && (written.optional || written.default.is_some())
        {
            return self
                .fail(span, "an alternative of a CHOICE cannot be OPTIONAL or have a DEFAULT");
        }
        let (site, mut keys) = (site.member(enclosing, &written.name), Keys::new());
        let ty = self.whole(&written.ty, &site, None, &mut keys)?;
        let fields = written.ty.core().reference().into_iter().flat_map(|named| &named.fields);
        let mut innermost = written.ty.core();
        while let TypeKind::List { element, .. } = &*innermost.kind {
            innermost = element.core();
        }
        if let Some(field) = innermost.reference().filter(|named| !named.fields.is_empty()) {
            self.class_fields.entry(span).or_insert_with(|| (field.clone(), site.clone()));
        }
        let default = written.default.as_ref().map(|it| self.value(it, &ty, &site)).transpose()?;
        default.iter().for_each(|value| site.set_default(value));
        let (presence, keyed_defaults) = match default {
            Some(value @ Value::Typed(..)) if !keys.is_empty() => (Presence::Optional, vec![value]),
            Some(value) => (Presence::Default(value), Vec::new()),
            None if written.optional => (Presence::Optional, Vec::new()),
            None => (Presence::Required, Vec::new()),
        };
        Ok(Member {
            name: written.name.text.to_string(),
            docs: written.docs.clone(),
            ty,
            presence,
            role,
            defined_by: keys,
            class_field: fields.map(|field| field.text.to_string()).collect(),
            keyed_defaults,
            span,
            written_at: span,
        })
    }
}
