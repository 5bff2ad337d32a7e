//! Definitions, and the heads of types.

use std::rc::Rc;

use super::entities::Entity;
use super::scope::Site;
use super::tables::Keys;
use super::{Failed, Resolved, Resolver};
use crate::model::{Constraints, Definition, Kind, Members, Origin, Tag, TagClass, Type, TypeId};
use crate::source::Span;
use crate::syntax::ast::{self, Component, Reference, Setting, Structure, Tagging, TypeKind};

/// How deep lists and tags may nest within one type.
const MAX_LAYERS: usize = 100;
/// What a definition costs in fuel.
const DEFINITION_WORK: usize = 20;

pub(super) struct Head {
    pub ty: ast::Type,
    /// For `Name Type ::= { values }`.
    pub values: Option<Setting>,
    pub site: Site,
}

enum Stage<T> {
    Waiting(T),
    Busy,
    Done(Resolved<()>),
}

/// How far one definition has come.
pub(super) struct Stages {
    head: Stage<Head>,
    members: Stage<(Structure, Rc<[Component]>, Site)>,
}

impl Stages {
    pub fn wait_for(&mut self, head: Head) {
        self.head = Stage::Waiting(head);
    }
}

/// A type seen through its references.
pub(super) struct Base {
    pub kind: Kind,
    pub constraints: Constraints,
    /// Whether `constraints` is all that the schema says.
    pub exact: bool,
}

/// Whether a type brings names of its own, and so is always a whole definition.
pub(super) fn needs_definition(core: &ast::Type) -> bool {
    match &*core.kind {
        TypeKind::Structure(..) | TypeKind::Enumerated { .. } => true,
        TypeKind::Integer(names) | TypeKind::BitString(names) => !names.is_empty(),
        _ => false,
    }
}

fn structured(structure: Structure, members: Members) -> Kind {
    match structure {
        Structure::Sequence => Kind::Sequence(members),
        Structure::Set => Kind::Set(members),
        Structure::Choice => Kind::Choice(members),
    }
}

impl Resolver<'_> {
    /// A new definition, whose type the caller sets or leaves waiting.
    pub(super) fn define(&mut self, site: &Site, origin: Origin, span: Span) -> Resolved<TypeId> {
        self.spend(DEFINITION_WORK, span)?;
        let (name, module) = (site.name.clone(), site.env.home);
        self.model.definitions.push(Definition {
            name,
            module,
            origin,
            docs: Vec::new(),
            ty: Kind::Null.into(),
            span,
        });
        self.stages.push(Stages { head: Stage::Done(Ok(())), members: Stage::Done(Ok(())) });
        Ok(TypeId(self.stages.len() - 1))
    }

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
            resolved = resolved.and_then(|ty| self.value_set(ty, &values, &site));
        }
        let result = resolved.map(|ty| self.model.definitions[id.0].ty = ty);
        self.stages[id.0].head = Stage::Done(result);
        result
    }

    pub(super) fn complete(&mut self, id: TypeId) -> Resolved<()> {
        self.head(id)?;
        let Some((structure, components, site)) = self.begin(id, |stages| &mut stages.members)?
        else {
            return Ok(());
        };
        let span = self.model[id].span;
        let members = self.deeper(span, |this| this.members(structure, &components, &site, span));
        let result = members
            .map(|members| self.model.definitions[id.0].ty.kind = structured(structure, members));
        self.stages[id.0].members = Stage::Done(result);
        result
    }

    /// Follows references. The members of the result are only filled in if `with_members`.
    pub(super) fn base(&mut self, ty: &Type, with_members: bool) -> Resolved<Base> {
        let mut base = Base {
            kind: ty.kind.clone(),
            constraints: ty.constraints.clone(),
            exact: ty.notes.is_empty(),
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
                kind: layer.kind.clone(),
                constraints: base.constraints.or(&layer.constraints),
                exact: base.exact && layer.notes.is_empty(),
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
                            || is_parameter(inner, site)
                    }
                };
                tagged.tag(Tag { class: *class, number, explicit });
                Ok(tagged)
            }
            (_, None) if needs_definition(ty.core()) => {
                let id = this.define(site, Origin::Inline, ty.span)?;
                this.stages[id.0].wait_for(Head {
                    ty: ty.clone(),
                    values: None,
                    site: site.clone(),
                });
                this.head(id).map(|()| Kind::Reference(id).into())
            }
            (TypeKind::Constrained(inner, constraints), _) => {
                let mut narrowed = this.whole(inner, site, owner, keys)?;
                for constraint in constraints {
                    if !this.table_constraint(&mut narrowed, inner, constraint, site, keys)? {
                        this.constrain(&mut narrowed, constraint, site, keys)?;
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
                    this.stages[id.0].members =
                        Stage::Waiting((*structure, components.clone(), site.clone()));
                }
                Ok(structured(*structure, Members::default()).into())
            }
            (TypeKind::List { set, element }, _) => {
                // A list in place has no name, so its element can take the member's.
                let named = if owner.is_some() { &site.part("item") } else { site };
                Ok(Kind::List { set: *set, element: this.inner(element, named, keys)? }.into())
            }
            (TypeKind::Selection(name, choice), _) => this.selection(name, choice, site),
            (TypeKind::Reference(reference), owner) => {
                let instance =
                    owner.map_or(Ok(None), |owner| this.instance_as(owner, reference, site))?;
                instance.map_or_else(|| this.referenced_type(reference, site), Ok)
            }
        })
    }

    /// The element of a list, or the contents of a string.
    pub(super) fn inner(
        &mut self,
        ty: &ast::Type,
        site: &Site,
        keys: &mut Keys,
    ) -> Resolved<Box<Type>> {
        let inner = self.whole(ty, site, None, keys)?;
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
        let resolved = self.ty(choice, &site.part("choice"))?;
        let Kind::Choice(members) = self.base(&resolved, true)?.kind else {
            return self.fail(choice.span, "only a CHOICE can follow `<`");
        };
        match members.members.into_iter().find(|member| member.name == *name.text) {
            Some(member) => Ok(member.ty),
            None => self.fail(name.span, format!("the CHOICE has no alternative `{}`", name.text)),
        }
    }
}

/// X.680 31.2.7: a tag on a parameter is explicit, since the argument could be a CHOICE.
pub(super) fn is_parameter(ty: &ast::Type, site: &Site) -> bool {
    match &*ty.kind {
        TypeKind::Constrained(inner, _) => is_parameter(inner, site),
        TypeKind::Reference(reference) => {
            reference.fields.is_empty() && site.env.binding(reference).is_some()
        }
        _ => false,
    }
}
