//! Definitions, and the heads of types.

use super::levels::Keys;
use super::progress::{Failed, Resolved, Stage};
use super::resolver::Resolver;
use super::scope::{Entity, Site};
use super::stages::{Base, Head, Inside, Stages, numbers};
use crate::model::{ComponentList, Kind, Origin, Tag, TagClass, Type, TypeId};
use crate::syntax::ast::{self, Reference, Structure, Tagging, TypeKind};

/// How deep lists and tags may nest within one type.
const MAX_LAYERS: usize = 100;

fn structured(structure: Structure, members: ComponentList) -> Kind {
    match structure {
        Structure::Sequence => Kind::Sequence(members),
        Structure::Set => Kind::Set(members),
        Structure::Choice => Kind::Choice(members),
    }
}

fn list(set: bool, identifier: Option<&str>, mut element: Box<Type>) -> Kind {
    element.xml_name = identifier.map(str::to_owned).or(element.xml_name.take());
    Kind::List { set, element }
}

impl Resolver<'_> {
    /// Takes up a stage: its job if that is still to do.
    fn begin<T>(
        &mut self,
        id: TypeId,
        stage: fn(&mut Stages) -> &mut Stage<T>,
    ) -> Resolved<Option<T>> {
        let slot = stage(&mut self.stages[id.0]);
        match std::mem::replace(slot, Stage::Busy) {
            Stage::Waiting(job) => Ok(Some(job)),
            Stage::Done(result) => {
                *slot = Stage::Done(result);
                result.map(|()| None)
            }
            Stage::Busy => self.circular(self.model[id].span, &self.model[id].name.clone()),
        }
    }

    fn head(&mut self, id: TypeId) -> Resolved<()> {
        let Some(Head { ty, values, site }) = self.begin(id, |stages| &mut stages.head)? else {
            return Ok(());
        };
        let mut resolved = self.whole(&ty, &site, Some(id), &mut Keys::default());
        if let Some(values) = values {
            resolved = resolved.and_then(|ty| self.value_set(ty, Some(id), &values, &site));
        }
        let result = resolved.map(|ty| self.model.definitions[id.0].ty = ty);
        self.stages[id.0].numbers = numbers(&self.model[id].ty.kind);
        self.stages[id.0].head = Stage::Done(result);
        result
    }

    pub(super) fn complete(&mut self, id: TypeId) -> Resolved<()> {
        self.head(id)?;
        let Some((inside, site)) = self.begin(id, |stages| &mut stages.inside)? else {
            return Ok(());
        };
        let span = self.model[id].span;
        let kind = self.deeper(span, |this| match inside {
            Inside::ComponentList(structure, components) => {
                Ok(structured(structure, this.members(structure, &components, &site, span)?))
            }
            Inside::Copy(original) => Ok(this.base(&Kind::Reference(original).into(), true)?.kind),
            Inside::Element { set, identifier, element } => Ok(list(
                set,
                identifier.as_deref(),
                this.inner(&element, &site, &mut Keys::default())?,
            )),
        });
        let contents = std::mem::take(&mut self.stages[id.0].contents);
        let result = kind.and_then(|mut kind| {
            if let Some(members) = kind.members_mut().filter(|_| !contents.is_empty()) {
                self.retype_members(members, &contents, &site)?;
            }
            self.model.definitions[id.0].ty.kind = kind;
            Ok(())
        });
        self.stages[id.0].inside = Stage::Done(result);
        result
    }

    /// Follows references. The members of the result are only filled in if `with_members`.
    pub(super) fn base(&mut self, ty: &Type, with_members: bool) -> Resolved<Base> {
        let mut base = Base {
            constraints: ty.constraints.clone(),
            exact: ty.is_held_in_full(),
            ..Base::new(&ty.kind, numbers(&ty.kind))
        };
        let mut layers = 0;
        while let Kind::Reference(id) = base.kind {
            let span = self.model[id].span;
            self.deeper(span, |this| if with_members { this.complete(id) } else { this.head(id) })?;
            layers += 1;
            if layers > self.stages.len() {
                self.stages[id.0].head = Stage::Done(Err(Failed));
                return self.circular(span, &self.model[id].name.clone());
            }
            let layer = &self.model[id].ty;
            base = Base {
                constraints: base.constraints.or(&layer.constraints),
                exact: base.exact && layer.is_held_in_full(),
                ..Base::new(&layer.kind, self.stages[id.0].numbers.clone())
            };
        }
        Ok(base)
    }

    pub(super) fn ty(&mut self, ty: &ast::Type, site: &Site) -> Resolved<Type> {
        self.whole(ty, site, None, &mut Keys::default())
    }

    /// `owner` is the definition that `ty` is the whole of, if any.
    pub(super) fn whole(
        &mut self,
        ty: &ast::Type,
        site: &Site,
        owner: Option<TypeId>,
        keys: &mut Keys,
    ) -> Resolved<Type> {
        self.deeper(ty.span, |this| match (&*ty.kind, owner) {
            (TypeKind::Tagged { class, number, mode, inner }, _) => {
                let Ok(number) = u32::try_from(this.integer(number, site)?) else {
                    return this.fail(number.span, "a tag number is from 0 to 4294967295");
                };
                if (*class, number) == (TagClass::Universal, 0) {
                    return this.fail(ty.span, "[UNIVERSAL 0] is reserved for the encoding rules");
                }
                let mut tagged = this.whole(inner, site, owner, keys)?;
                if *mode == Some(Tagging::Implicit) && tagged.tags.is_empty() {
                    this.implicit.push((ty.span, tagged.kind.clone()));
                }
                let explicit = match mode {
                    Some(mode) => *mode == Tagging::Explicit,
                    None => {
                        this.modules[site.env.module].tagging == Tagging::Explicit
                            || site.is_parameter(inner)
                    }
                };
                tagged.tag(Tag { class: *class, number, explicit });
                Ok(tagged)
            }
            (_, None) if ty.needs_definition() => {
                let id = this.define(site, Origin::Inline, ty.span)?;
                this.stages[id.0].head =
                    Stage::Waiting(Head { ty: ty.clone(), values: None, site: site.clone() });
                this.head(id).map(|()| Kind::Reference(id).into())
            }
            (TypeKind::Constrained(inner, constraints), _) => {
                let mut narrowed = this.whole(inner, site, owner, keys)?;
                for constraint in constraints {
                    if !this.table_constraint(&mut narrowed, inner, constraint, site, keys)? {
                        this.constrain(&mut narrowed, owner, constraint, site, keys)?;
                    }
                }
                Ok(narrowed)
            }
            (TypeKind::Plain(kind), _) => Ok(kind.clone().into()),
            (TypeKind::Integer(names), _) => {
                Ok(Kind::Integer(this.named_numbers(names, site)?).into())
            }
            (TypeKind::BitString(names), _) => {
                Ok(Kind::BitString(this.named_bits(names, site)?).into())
            }
            (TypeKind::Enumerated { root, additions }, _) => {
                Ok(Kind::Enumerated(this.enumeration(root, additions.as_deref(), site, ty.span)?)
                    .into())
            }
            (TypeKind::Structure(structure, components), owner) => {
                if let Some(id) = owner {
                    let members = Inside::ComponentList(*structure, components.clone());
                    this.stages[id.0].inside = Stage::Waiting((members, site.clone()));
                }
                Ok(structured(*structure, ComponentList::default()).into())
            }
            (&TypeKind::List { set, ref identifier, ref element }, Some(id))
                if this.needs_busy_head(element, site, false)? =>
            {
                let inside = Inside::Element {
                    set,
                    identifier: identifier.clone(),
                    element: element.clone(),
                };
                this.stages[id.0].inside = Stage::Waiting((inside, site.part("item")));
                Ok(Kind::List { set, element: Box::new(Kind::Null.into()) }.into())
            }
            (TypeKind::List { set, identifier, element }, _) => {
                // A list in place has no name, so its element can take the member's.
                let named = if owner.is_some() { &site.part("item") } else { site };
                Ok(list(*set, identifier.as_deref(), this.inner(element, named, keys)?).into())
            }
            (TypeKind::Selection(name, choice), _) => this.selection(name, choice, site),
            (TypeKind::Reference(reference), owner) => {
                let has_arguments = !reference.arguments.is_empty();
                let boundary = has_arguments.then(|| this.boundary(ty.span, site)).flatten();
                let site = &site.bounded(boundary);
                let instance =
                    owner.map_or(Ok(None), |owner| this.instance_as(owner, reference, site))?;
                let mut named =
                    instance.map_or_else(|| this.referenced_type(reference, site), Ok)?;
                this.defer_boundary(&mut named, boundary, ty.span);
                Ok(named)
            }
        })
    }

    /// Whether `ty` constrains a type whose head is under way, as the element does in
    /// `Tree ::= SEQUENCE OF Tree (SIZE (0..2))`. `is_constrained` says that its surroundings do.
    fn needs_busy_head(
        &mut self,
        ty: &ast::Type,
        site: &Site,
        is_constrained: bool,
    ) -> Resolved<bool> {
        let reference = match &*ty.kind {
            TypeKind::Tagged { inner, .. } => {
                return self.needs_busy_head(inner, site, is_constrained);
            }
            TypeKind::Constrained(inner, _) => return self.needs_busy_head(inner, site, true),
            TypeKind::List { element, .. } => return self.needs_busy_head(element, site, false),
            TypeKind::Reference(named)
                if is_constrained && named.arguments.is_empty() && named.fields.is_empty() =>
            {
                named
            }
            _ => return Ok(false),
        };
        let (mut reference, mut site) = (reference.clone(), site.clone());
        for _ in 0..MAX_LAYERS {
            let Entity::Type(named) = self.entity(&reference, &site)? else { break };
            let ids = self.model.layers(&named).take(MAX_LAYERS).filter_map(Type::reference);
            let mut heads = ids.map(|id| &self.stages[id.0].head);
            let (next, at) = match heads.find(|head| !matches!(head, Stage::Done(_))) {
                Some(Stage::Busy) => return Ok(true),
                Some(Stage::Waiting(head)) => (head.ty.core().reference(), &head.site),
                _ => break,
            };
            let Some(next) =
                next.filter(|next| next.arguments.is_empty() && next.fields.is_empty())
            else {
                break;
            };
            (reference, site) = (next.clone(), at.clone());
        }
        Ok(false)
    }

    /// The element of a list, or the contents of a string.
    pub(super) fn inner(
        &mut self,
        ty: &ast::Type,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<Box<Type>> {
        let element = (!site.is_contents).then(|| site.element());
        let inner = self.whole(ty, element.as_ref().unwrap_or(site), None, keys)?;
        let mut layers = 0;
        inner.visit(&mut |layer| layers += 1 + layer.tags.len());
        if layers >= MAX_LAYERS {
            return self.runaway(ty.span, "this type is nested too deep");
        }
        Ok(Box::new(inner))
    }

    pub(super) fn referenced_type(&mut self, reference: &Reference, site: &Site) -> Resolved<Type> {
        match self.entity(reference, site)? {
            Entity::Type(ty) if ty.tags.len() > MAX_LAYERS => {
                self.runaway(reference.name.span, "this type is nested too deep")
            }
            Entity::Type(ty) => Ok(ty),
            other => {
                self.mismatch(reference.fields.last().unwrap_or(&reference.name), &other, "a type")
            }
        }
    }

    fn selection(&mut self, name: &ast::Name, choice: &ast::Type, site: &Site) -> Resolved<Type> {
        let boundary = self.boundary(choice.span, site);
        let resolved = self.ty(choice, &site.part("choice").bounded(boundary))?;
        let Kind::Choice(members) = self.base(&resolved, true)?.kind else {
            return self.fail(choice.span, "only a CHOICE can follow `<`");
        };
        match members.members.into_iter().find(|member| member.name == *name.text) {
            Some(mut member) => {
                self.defer_boundary(&mut member.ty, boundary, choice.span);
                Ok(member.ty)
            }
            None => self.fail(name.span, format!("the CHOICE has no alternative `{}`", name.text)),
        }
    }
}
