//! What names stand for at a place in a schema.
//!
//! These types hold each other: a class is written at a site, whose arguments may be classes.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::levels::{Enclosing, Level};
use super::progress::Slot;
use crate::model::{Type, Value};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Reference, Setting, TypeKind};

/// Made-up names grow with nesting; past this they help nobody.
const MAX_NAME: usize = 160;

/// The module that some text is in, and the arguments of the assignment around it.
pub(super) struct Env {
    pub module: usize,
    /// The module that gets the definitions made here.
    pub home: usize,
    pub bindings: Vec<(Rc<str>, Entity)>,
    /// How many instances led to this one.
    pub generation: usize,
}

impl Env {
    pub fn of(module: usize) -> Self {
        Self { module, home: module, bindings: Vec::new(), generation: 0 }
    }

    pub fn binding(&self, reference: &Reference) -> Option<&Entity> {
        let found = self.bindings.iter().find(|(name, _)| *name == reference.name.text);
        found.filter(|_| reference.module.is_none()).map(|(_, entity)| entity)
    }
}

/// A place where a type is written.
#[derive(Clone)]
pub(super) struct Site {
    pub env: Rc<Env>,
    /// What to call a type that is written out here.
    pub name: String,
    /// The innermost of the types that are written around it, for `@` to be read against.
    pub level: Option<Rc<Level>>,
    /// Whether the type follows `CONTAINING`.
    pub is_contents: bool,
}

impl Site {
    pub fn new(env: Rc<Env>, mut name: String) -> Self {
        name.truncate(MAX_NAME);
        Self { env, name, level: None, is_contents: false }
    }

    pub fn part(&self, part: &str) -> Self {
        Self {
            level: self.level.clone(),
            ..Self::new(self.env.clone(), format!("{}-{}", self.name, part.trim_start_matches('&')))
        }
    }

    /// Whether `ty` is a parameter of the assignment. A tag on one is explicit, since the argument
    /// could be a CHOICE (X.680 31.2.7).
    pub fn is_parameter(&self, ty: &ast::Type) -> bool {
        match &*ty.kind {
            TypeKind::Constrained(inner, _) => self.is_parameter(inner),
            TypeKind::Reference(reference) => {
                reference.fields.is_empty() && self.env.binding(reference).is_some()
            }
            _ => false,
        }
    }

    pub fn contents(&self) -> Self {
        Self { is_contents: true, ..self.part("contents") }
    }

    fn level(&self, inside: Option<(Enclosing, Name, usize)>, boundary: Option<usize>) -> Self {
        let level = Level { outer: self.level.clone(), inside, boundary, default: OnceCell::new() };
        Self { level: Some(Rc::new(level)), ..self.clone() }
    }

    pub fn member(&self, enclosing: &Enclosing, name: &Name) -> Self {
        self.part(&name.text).in_member(enclosing, name.clone())
    }

    /// The same place, as the member `name` of `enclosing`.
    pub fn in_member(&self, enclosing: &Enclosing, name: Name) -> Self {
        self.level(Some((enclosing.clone(), name, enclosing.offers.borrow().len())), None)
    }

    /// Notes the DEFAULT of the member that this place is.
    pub fn set_default(&self, value: &Value) {
        self.level.iter().for_each(|level| _ = level.default.set(value.clone()));
    }

    /// The same place, as the next member of `enclosing`, which no path can name.
    pub fn unnamed_member(&self, enclosing: &Enclosing, span: Span) -> Self {
        self.in_member(enclosing, Name { text: "".into(), span })
    }

    /// The same place, as the element of a list.
    pub fn element(&self) -> Self {
        self.level(None, None)
    }

    /// The same place, inside the boundary with this number.
    pub fn bounded(&self, boundary: Option<usize>) -> Self {
        if boundary.is_some() { self.level(None, boundary) } else { self.clone() }
    }
}

/// Whatever a name can stand for. A set of values is a type.
#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "most are types, and a box would cost each an allocation"
)]
pub(super) enum Entity {
    Type(Type),
    Value(Rc<Value>),
    Class(Rc<Class>),
    Object(usize),
    Set(ObjectSet),
}

impl Entity {
    pub fn what(&self) -> &'static str {
        match self {
            Self::Type(_) => "a type",
            Self::Value(_) => "a value",
            Self::Class(_) => "a class",
            Self::Object(_) => "an object",
            Self::Set(_) => "an object set",
        }
    }

    pub fn identity(&self) -> Identity {
        match self {
            Self::Type(ty) => Identity::Type(ty.clone()),
            Self::Value(value) => Identity::Value(value.clone()),
            Self::Class(class) => Identity::Class(Rc::as_ptr(class)),
            Self::Object(index) => Identity::Object(*index),
            Self::Set(set) => Identity::Set(set.objects.clone(), set.extensible),
        }
    }

    /// Roughly the work of copying it.
    pub fn weight(&self) -> usize {
        let mut layers = 0;
        match self {
            Self::Type(ty) => ty.visit(&mut |layer| layers += 8 + layer.tags.len()),
            Self::Value(value) => return value.weight(),
            Self::Set(set) => return set.objects.len() / 16,
            Self::Class(_) | Self::Object(_) => {}
        }
        layers
    }
}

/// Equal for two arguments that give the same instance.
#[derive(Clone, PartialEq, Eq, Hash)]
#[expect(
    clippy::large_enum_variant,
    reason = "most are types, and a box would cost each an allocation"
)]
pub(super) enum Identity {
    Type(Type),
    Value(Rc<Value>),
    Class(*const Class),
    Object(usize),
    Set(Vec<usize>, bool),
}

pub(super) struct Class {
    pub written: Rc<ast::Class>,
    pub site: Site,
    /// What `CLASS.&field` is: a type, or the class of an object.
    pub fields: RefCell<HashMap<Rc<str>, Slot<Entity>>>,
}

impl Class {
    pub fn new(written: Rc<ast::Class>, site: Site) -> Self {
        Self { written, site, fields: RefCell::default() }
    }

    pub fn type_field_count(&self) -> usize {
        self.written
            .fields
            .iter()
            .filter(|field| field.declared.governor.is_none() && field.type_field.is_empty())
            .count()
    }
}

pub(super) struct Object {
    pub name: Option<String>,
    pub class: Rc<Class>,
    pub site: Site,
    pub settings: Vec<(Name, Setting)>,
    pub fields: HashMap<Rc<str>, Slot<Option<Entity>>>,
}

impl Object {
    pub fn setting(&self, field: &str) -> Option<&Setting> {
        self.settings.iter().find(|(name, _)| &*name.text == field).map(|(_, setting)| setting)
    }
}

#[derive(Clone, Default)]
pub(super) struct ObjectSet {
    pub name: String,
    pub objects: Vec<usize>,
    pub extensible: bool,
}

impl ObjectSet {
    pub fn add(&mut self, other: ObjectSet) {
        self.objects.extend(other.objects);
        self.extensible |= other.extensible;
    }

    pub fn without_repeats(mut self) -> Self {
        let mut seen = HashSet::new();
        self.objects.retain(|&object| seen.insert(object));
        self
    }
}
