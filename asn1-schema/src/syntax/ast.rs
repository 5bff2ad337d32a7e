//! The syntax tree. Names are not yet looked up.

use std::ops::Range;
use std::rc::Rc;

use super::Fault;
use crate::model::{Number, TagClass};
use crate::source::Span;

/// Indices of tokens that are parsed later, or quoted.
pub type Tokens = Range<usize>;

/// The module that defines EXTERNAL and its like. No schema can spell this name.
pub const BUILTIN: &str = "builtin";

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
}

impl Name {
    /// Whether it names a type, class or set rather than a value or object.
    pub fn is_capital(&self) -> bool {
        self.text.trim_start_matches('&').starts_with(|c: char| c.is_ascii_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tagging {
    Explicit,
    Implicit,
    Automatic,
}

#[derive(Debug)]
pub struct Module {
    pub name: Name,
    pub identifier: Option<Vec<u128>>,
    pub docs: Vec<String>,
    pub tagging: Tagging,
    pub extensibility_implied: bool,
    pub imports: Vec<Import>,
    pub assignments: Vec<Assignment>,
    /// All of it.
    pub tokens: Tokens,
    /// What is not ASN.1, and was read all the same.
    pub warnings: Vec<Fault>,
}

/// `symbols FROM Module identifier WITH SUCCESSORS`
#[derive(Debug)]
pub struct Import {
    pub symbols: Vec<Name>,
    pub module: Name,
    pub identifier: Option<Value>,
    pub versions: Versions,
}

/// Which identifiers an import takes besides the one that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Versions {
    Exact,
    /// Those with a greater last arc.
    Successors,
    /// Those with more arcs.
    Descendants,
}

/// A name and what governs it: the left of an assignment, a parameter, or a field of a class.
#[derive(Debug)]
pub struct Declaration {
    pub name: Name,
    pub governor: Option<Type>,
}

#[derive(Debug)]
pub struct Assignment {
    pub declared: Declaration,
    pub docs: Vec<String>,
    pub parameters: Vec<Declaration>,
    pub body: Body,
    /// What is wrong with it, if that shows without looking up a name.
    pub fault: Option<Fault>,
}

#[derive(Debug)]
pub enum Body {
    Class(Rc<Class>),
    Setting(Setting),
}

/// What a [`Declaration`] is given. Classes look like types here; objects and sets like values.
#[derive(Clone, Debug)]
pub enum Setting {
    Type(Type),
    Value(Value),
}

impl Setting {
    pub fn span(&self) -> Span {
        match self {
            Self::Type(ty) => ty.span,
            Self::Value(value) => value.span,
        }
    }

    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Type(ty) => ty.reference(),
            Self::Value(Value { kind: ValueKind::Reference(reference), .. }) => Some(reference),
            Self::Value(_) => None,
        }
    }
}

/// `Module.name{arguments}.&field.&field`
#[derive(Clone, Debug)]
pub struct Reference {
    pub module: Option<Name>,
    pub name: Name,
    pub arguments: Vec<Setting>,
    pub fields: Vec<Name>,
}

impl Reference {
    /// One to `name` in the module [`BUILTIN`].
    pub fn builtin(name: &str, arguments: Vec<Setting>, span: Span) -> Self {
        let named = |text: &str| Name { text: text.into(), span };
        Self { module: Some(named(BUILTIN)), name: named(name), arguments, fields: Vec::new() }
    }

    /// Whether it goes through a type or a set, and so gives no one value or object (X.681 15.5).
    pub fn has_capital_field(&self) -> bool {
        self.fields.iter().any(Name::is_capital)
    }

    pub fn bare(&self) -> Option<&str> {
        (self.module.is_none() && self.arguments.is_empty() && self.fields.is_empty())
            .then_some(&self.name.text)
    }
}

#[derive(Clone, Debug)]
pub struct Type {
    pub span: Span,
    pub kind: Rc<TypeKind>,
}

impl Type {
    pub fn reference(&self) -> Option<&Reference> {
        match &*self.kind {
            TypeKind::Reference(reference) => Some(reference),
            _ => None,
        }
    }

    /// Whether it brings names of its own, and so is always a whole definition.
    pub fn needs_definition(&self) -> bool {
        match &*self.core().kind {
            TypeKind::Structure(..) | TypeKind::Enumerated { .. } => true,
            TypeKind::Integer(names) | TypeKind::BitString(names) => !names.is_empty(),
            _ => false,
        }
    }

    /// The type without its tags and constraints.
    pub fn core(&self) -> &Type {
        match &*self.kind {
            TypeKind::Tagged { inner, .. } | TypeKind::Constrained(inner, _) => inner.core(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    Sequence,
    Set,
    Choice,
}

#[derive(Debug)]
pub enum TypeKind {
    /// A built-in type with nothing more to say.
    Plain(crate::model::Kind),
    Integer(Vec<NamedNumber>),
    BitString(Vec<NamedNumber>),
    Enumerated {
        root: Vec<NamedNumber>,
        additions: Option<Vec<NamedNumber>>,
    },
    Structure(Structure, Rc<[Component]>),
    List {
        set: bool,
        /// The `item` of `SEQUENCE OF item Type`.
        identifier: Option<Rc<str>>,
        element: Type,
    },
    Tagged {
        class: TagClass,
        number: Value,
        mode: Option<Tagging>,
        inner: Type,
    },
    Constrained(Type, Vec<Constraint>),
    Selection(Name, Type),
    Reference(Reference),
}

#[derive(Debug)]
pub struct NamedNumber {
    pub name: Name,
    pub docs: Vec<String>,
    pub number: Option<Value>,
}

#[derive(Debug)]
pub enum Component {
    Member(Member),
    ComponentsOf(Type),
    Marker(Span),
    Group(Span, Vec<Component>),
}

#[derive(Debug)]
pub struct Member {
    pub name: Name,
    pub docs: Vec<String>,
    pub ty: Type,
    pub optional: bool,
    pub default: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub span: Span,
    pub kind: ValueKind,
}

#[derive(Clone, Debug)]
pub enum ValueKind {
    Null,
    Boolean(bool),
    Integer(Number),
    /// A special value, or minus zero.
    Real(f64),
    /// A `realnumber`, with all its digits.
    Decimal(asn1_core::Real),
    Text(Rc<str>),
    Bits(Vec<bool>),
    Reference(Rc<Reference>),
    Choice(Name, Box<Value>),
    /// `Type : value`.
    Open(Type, Box<Value>),
    Containing(Box<Value>),
    /// What is between braces.
    Block(Tokens),
}

#[derive(Debug)]
pub struct Constraint {
    pub tokens: Tokens,
    pub kind: ConstraintKind,
}

#[derive(Debug)]
pub enum ConstraintKind {
    /// Also a table constraint without a path, which looks like a single value.
    Elements(ElementSet),
    Relation(Value, Vec<Path>),
    Containing(Type),
    /// `CONSTRAINED BY`, which is a comment (X.682 9).
    UserDefined,
    /// `ENCODED BY`.
    Encoded,
}

/// `@a.b`, with `dots` dots after the `@`.
#[derive(Clone, Debug)]
pub struct Path {
    pub dots: usize,
    pub names: Vec<Name>,
}

#[derive(Debug)]
pub struct ElementSet {
    pub root: Option<Element>,
    pub extensible: bool,
    pub additions: Option<Element>,
}

#[derive(Debug)]
pub enum Element {
    Union(Vec<Element>),
    Intersection(Vec<Element>),
    /// No first operand means `ALL`.
    Except(Option<Box<Element>>, Box<Element>),
    Nested(Box<ElementSet>),
    Single(Setting),
    Range(Box<Bound>, Box<Bound>),
    Size(Box<ElementSet>),
    From(Box<ElementSet>),
    Settings(Value),
    /// What is between the braces of `WITH COMPONENTS`.
    Components(Tokens),
    /// `WITH COMPONENT`.
    Each(Box<Constraint>),
    /// `PATTERN`.
    Pattern,
}

/// The inside of `WITH COMPONENTS`.
pub struct ComponentConstraints {
    /// Whether it starts with `...`, and so leaves alone the components that it does not name.
    pub partial: bool,
    pub named: Vec<ComponentConstraint>,
}

pub struct ComponentConstraint {
    pub name: Name,
    pub constraint: Option<Constraint>,
    /// `true` for PRESENT and `false` for ABSENT.
    pub present: Option<bool>,
    /// Whether it says OPTIONAL.
    pub is_optional: bool,
}

impl ComponentConstraint {
    pub fn values(&self) -> Option<&ElementSet> {
        match &self.constraint.as_ref()?.kind {
            ConstraintKind::Elements(values) => Some(values),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Bound {
    /// `None` for `MIN` or `MAX`.
    pub value: Option<Value>,
    pub excluded: bool,
}

#[derive(Debug)]
pub struct Class {
    pub fields: Vec<Field>,
    pub syntax: Option<Vec<Syntax>>,
}

#[derive(Debug)]
pub struct Field {
    pub declared: Declaration,
    /// The field of the same object that has its type, after any that lead there.
    pub type_field: Vec<Name>,
    pub optional: bool,
    pub default: Option<Setting>,
}

#[derive(Debug)]
pub enum Syntax {
    Literal(Rc<str>),
    Field(Name),
    Optional(Vec<Syntax>),
}
