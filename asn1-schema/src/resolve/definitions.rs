//! New definitions of the model, and what their names are made of.

use super::progress::{Resolved, Stage};
use super::resolver::Resolver;
use super::scope::Site;
use super::stages::{Numbers, Stages};
use crate::model::{Definition, Kind, Origin, Type, TypeId};
use crate::source::Span;

/// What a definition costs in fuel.
const DEFINITION_WORK: usize = 20;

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
        self.stages.push(Stages {
            head: Stage::Done(Ok(())),
            inside: Stage::Done(Ok(())),
            numbers: Numbers::default(),
            contents: Vec::new(),
        });
        Ok(TypeId(self.stages.len() - 1))
    }

    pub(super) fn type_label(&self, ty: &Type) -> String {
        match &ty.kind {
            Kind::Reference(id) => self.model[*id].name.clone(),
            Kind::List { element, .. } => format!("{}-list", self.type_label(element)),
            Kind::Containing { inner, .. } => self.type_label(inner),
            Kind::String(kind) => format!("{kind:?}String"),
            kind => format!("{kind:?}").chars().take_while(char::is_ascii_alphanumeric).collect(),
        }
    }
}
