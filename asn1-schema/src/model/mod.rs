//! A schema with every name looked up and every default of the notation applied.
//!
//! The model knows nothing of Rust or of any encoding rule. Parameters, classes, object sets,
//! `COMPONENTS OF` and selection types are gone: what is left is a flat list of [`Definition`]s
//! that refer to each other by [`TypeId`].
//!
//! What a reader can rely on:
//!
//! - A SEQUENCE, SET, CHOICE, ENUMERATED, [`Table`], or a type with named numbers or bits is
//!   always the whole of a definition. One written in place has been given a definition of its own.
//! - Each [`Tag`] is implicit or explicit for good, and automatic tags are in place.
//! - Following [`Kind::Reference`] ends, every type has a finite value, and the tags of members
//!   can be told apart.
//! - The same modules give the same model, in whatever order the files come.

mod conditions;
mod constraints;
mod keyed;
mod keys;
mod number;
mod open;
mod placeholders;
mod reach;
mod relations;
mod tags;
mod types;
mod value;
mod xml;

pub(crate) use conditions::Source;
pub use conditions::{Check, Condition, Distance};
pub use constraints::{Constraint, Constraints, Ranges, RealForm};
pub use keys::KeyPath;
pub(crate) use keys::MemberId;
pub use number::Number;
pub use tags::{Tag, TagClass};
pub(crate) use types::Wrapper;
pub use types::{
    Column, ComponentList, Enumeration, Kind, Member, NamedNumber, Presence, Role, Row, StringKind,
    Table, Type,
};
pub(crate) use value::float_of;
pub use value::{Real, Value};

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Error, Severity, suggestion};
use crate::source::{Sources, Span};

/// The place of a definition in [`Model::definitions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(pub(crate) usize);

impl TypeId {
    /// The index into [`Model::definitions`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// A resolved schema. Index it with a [`TypeId`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// The modules, by name. EXTERNAL and its like are in one named `builtin`.
    pub modules: Vec<Module>,
    /// Every type that has a name, or was given one.
    pub definitions: Vec<Definition>,
    /// The value assignments.
    pub constants: Vec<Constant>,
    pub(crate) shared_notes: Vec<SharedNote>,
    pub(crate) sources: Sources,
}

/// An ASN.1 module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// Its name in the schema.
    pub name: String,
    /// The comment lines above it.
    pub docs: Vec<String>,
}

/// A type with a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// The schema's name, or one made from the place of use, such as `Parent-member`.
    /// Only [`Origin::Assigned`] names are unique, and only within their module.
    pub name: String,
    /// An index into [`Model::modules`].
    pub module: usize,
    /// Why it exists.
    pub origin: Origin,
    /// The schema's comments on it, a line each.
    pub docs: Vec<String>,
    /// What it is.
    pub ty: Type,
    pub(crate) span: Span,
}

/// Where a [`Definition`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// `Name ::= Type`.
    Assigned,
    /// Written in place, inside another type or an object; or a [`Table`].
    Inline,
    /// A parameterised type with its arguments.
    Instance,
    /// The members between `[[` and `]]`, as a SEQUENCE. See [`Role::Group`].
    Group,
}

/// `name Type ::= value`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Constant {
    /// Its name in the schema.
    pub name: String,
    /// An index into [`Model::modules`].
    pub module: usize,
    /// The schema's comments on it, a line each.
    pub docs: Vec<String>,
    /// Its type.
    pub ty: Type,
    /// Its value.
    pub value: Value,
    pub(crate) span: Span,
}

/// Something that the schema says and the model does not hold, such as a `PATTERN`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Note {
    pub(crate) span: Span,
    /// One sentence, without its capital and full stop. Quotations are in backticks.
    pub text: String,
}

/// A note on something other than a type, such as an import, and the assignments that depend on that.
#[derive(Clone, Debug)]
pub(crate) struct SharedNote {
    pub note: Note,
    /// The places of their names.
    pub dependants: HashSet<Span>,
}

impl std::ops::Index<TypeId> for Model {
    type Output = Definition;

    fn index(&self, id: TypeId) -> &Definition {
        &self.definitions[id.0]
    }
}

impl Model {
    /// Every definition's id, in order.
    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.definitions.len()).map(TypeId)
    }

    /// The type assigned to `Name` or `Module.Name`. The error suggests the nearest names.
    pub fn find(&self, name: &str) -> Result<TypeId, Error> {
        let (module, bare) =
            name.split_once('.').map_or((None, name), |(module, bare)| (Some(module), bare));
        let module_of = |id: TypeId| self.modules[self[id].module].name.as_str();
        let assigned = || self.ids().filter(|&id| self[id].origin == Origin::Assigned);
        let found: Vec<_> = assigned()
            .filter(|&id| {
                self[id].name == bare && module.is_none_or(|module| module == module_of(id))
            })
            .collect();
        Err(Error::plain(match found[..] {
            [id] => return Ok(id),
            [] => format!(
                "the schema has no type `{name}`{}",
                suggestion(bare, assigned().map(|id| self[id].name.as_str()))
            ),
            _ => {
                let names: Vec<_> =
                    found.iter().map(|&id| format!("`{}.{bare}`", module_of(id))).collect();
                format!("several modules define `{name}`; write {}", names.join(" or "))
            }
        }))
    }

    /// `ty`, then the type that it refers to, and so on to one that is no reference.
    pub fn layers<'a>(&'a self, ty: &'a Type) -> impl Iterator<Item = &'a Type> {
        std::iter::successors(Some(ty), |layer| match layer.kind {
            Kind::Reference(id) => Some(&self[id].ty),
            _ => None,
        })
    }

    /// What `ty` is behind all references.
    pub fn base<'a>(&'a self, ty: &'a Type) -> &'a Kind {
        &self.layers(ty).last().unwrap_or(ty).kind
    }

    /// The effective constraints of `ty`, with those that it inherits.
    pub fn constraints(&self, ty: &Type) -> Constraints {
        self.layers(ty).fold(Constraints::default(), |outer, layer| outer.or(&layer.constraints))
    }

    /// `ty` with the types that it refers to written in its place.
    pub(crate) fn written_out(&self, ty: &Type) -> Type {
        let layers = Vec::from_iter(self.layers(ty));
        let mut whole = Type::from(self.base(ty).clone());
        whole.constraints = self.constraints(ty);
        whole.is_exact = layers.iter().any(|layer| layer.is_exact);
        whole.why_encoded = layers.iter().find_map(|layer| layer.why_encoded);
        for layer in layers.into_iter().rev() {
            layer.tags.iter().rev().for_each(|&tag| whole.tag(tag));
            whole.notes.extend(layer.notes.iter().cloned());
            whole.checks.extend(layer.checks.iter().cloned());
            whole.has_unchecked |= layer.has_unchecked;
        }
        whole
    }

    /// The members of a SEQUENCE, SET or CHOICE, with those of each group in the group's place.
    pub fn flattened<'a>(&'a self, members: &'a ComponentList) -> impl Iterator<Item = &'a Member> {
        members.members.iter().flat_map(|member| match member.role {
            Role::Group => self.base(&member.ty).members().map_or(&[][..], |group| &group.members),
            _ => std::slice::from_ref(member),
        })
    }

    /// A warning for each [`Note`], once for each place in the source.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        for definition in &self.definitions {
            definition.ty.visit(&mut |ty| notes.extend(&ty.notes));
        }
        notes.extend(self.constants.iter().flat_map(|constant| &constant.ty.notes));
        let types = self.definitions.iter().map(|definition| definition.span);
        let kept: HashSet<_> = types.chain(self.constants.iter().map(|each| each.span)).collect();
        let reached = self.shared_notes.iter().filter(|each| !each.dependants.is_disjoint(&kept));
        notes.extend(reached.map(|each| &each.note));
        notes.sort();
        notes.dedup();
        notes
            .iter()
            .map(|note| self.sources.diagnostic(Severity::Warning, note.span, note.text.clone()))
            .collect()
    }
}
