//! Types and their members.

use super::{Check, Constraints, KeyPath, Note, Number, Ranges, Tag, TypeId, Value};
use crate::source::Span;

/// A type at one place of use: what is said there, over what it refers to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Type {
    /// The tags put on here, outermost first. Only the last can be implicit.
    /// [`Model::tags`](super::Model::tags) gives all that are on the wire.
    pub tags: Vec<Tag>,
    /// The constraints narrowed here, each already intersected with the one it inherits.
    /// [`Model::constraints`](super::Model::constraints) adds those inherited unchanged.
    pub constraints: Constraints,
    /// The constraints written here that `constraints` does not hold in full.
    pub checks: Vec<Check>,
    /// What it is.
    pub kind: Kind,
    /// What the schema says here and the model does not hold.
    pub notes: Vec<Note>,
    /// For a [`Kind::Any`] that has a table or types, why it is no [`Kind::Table`]. A check then
    /// tries its bytes as those types.
    pub why_encoded: Option<&'static str>,
    /// Whether a constraint that is written here is in neither `constraints` nor `checks`, as
    /// `CONSTRAINED BY` is. A value that meets those may still be none of this type.
    pub(crate) has_unchecked: bool,
    /// For an INTEGER, the bounds beyond 64 bits that its subtypes have.
    pub(crate) subtype_bounds: Vec<Number>,
    /// What XER calls it here, if its kind does not tell: the `item` of `SEQUENCE OF item Type`.
    pub(crate) xml_name: Option<String>,
    /// What the user has asked to have around it.
    pub(crate) wrapper: Option<Wrapper>,
    /// For a REAL, whether the user has asked for a `Real` in place of an `f64`.
    pub(crate) is_exact: bool,
}

/// The types of asn1-core that hold another, and do not change its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wrapper {
    Lazy,
    WithRaw,
    Secret,
}

/// The kinds of type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Another definition.
    Reference(TypeId),
    /// BOOLEAN.
    Boolean,
    /// NULL.
    Null,
    /// INTEGER, with its named numbers.
    Integer(Vec<NamedNumber>),
    /// ENUMERATED.
    Enumerated(Enumeration),
    /// REAL.
    Real,
    /// BIT STRING, with its named bits. If there are any, trailing zeros mean nothing.
    BitString(Vec<NamedNumber>),
    /// OCTET STRING.
    OctetString,
    /// A restricted character string.
    String(StringKind),
    /// OBJECT IDENTIFIER.
    Oid,
    /// RELATIVE-OID.
    RelativeOid,
    /// UTCTime.
    UtcTime,
    /// GeneralizedTime.
    GeneralizedTime,
    /// TIME, or one of its four useful subtypes.
    Time(asn1_core::__private::TimeType),
    /// SEQUENCE.
    Sequence(ComponentList),
    /// SET.
    Set(ComponentList),
    /// CHOICE.
    Choice(ComponentList),
    /// SEQUENCE OF or SET OF.
    List {
        /// Whether it is a SET OF.
        set: bool,
        /// The type of the elements.
        element: Box<Type>,
    },
    /// A string that holds another value, encoded in the same rules.
    Containing {
        /// Whether it is a BIT STRING rather than an OCTET STRING.
        bits: bool,
        /// The type of that value.
        inner: Box<Type>,
    },
    /// ANY, or an open type whose contents are not known.
    Any,
    /// An open type whose contents a key chooses. Unless it [has no keys](Table::is_keyless), it is only
    /// referred to from a member with [`Member::defined_by`], directly or through lists and `Containing`.
    Table(Table),
}

/// The restricted character string types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StringKind {
    /// UTF8String.
    Utf8,
    /// IA5String.
    Ia5,
    /// PrintableString.
    Printable,
    /// NumericString.
    Numeric,
    /// VisibleString or ISO646String.
    Visible,
    /// BMPString.
    Bmp,
    /// UniversalString.
    Universal,
    /// TeletexString or T61String.
    Teletex,
    /// VideotexString.
    Videotex,
    /// GraphicString.
    Graphic,
    /// GeneralString.
    General,
    /// OID-IRI, which is held and sent as text.
    OidIri,
    /// RELATIVE-OID-IRI, likewise.
    RelativeOidIri,
}

impl StringKind {
    /// The code points that it can hold (X.680 41). For a legacy type, all.
    pub fn repertoire(self) -> Ranges {
        let intervals: &[(char, char)] = match self {
            Self::Numeric => &[(' ', ' '), ('0', '9')],
            Self::Printable => &[
                (' ', ' '),
                ('\'', ')'),
                ('+', ':'),
                ('=', '='),
                ('?', '?'),
                ('A', 'Z'),
                ('a', 'z'),
            ],
            Self::Visible => &[(' ', '~')],
            Self::Ia5 => &[('\0', '\x7f')],
            Self::Bmp => &[('\0', '\u{ffff}')],
            _ => &[('\0', char::MAX)],
        };
        Ranges::new(intervals.iter().copied())
    }

    /// Whether its octets may switch character sets, so that they are not simply characters.
    pub fn is_legacy(self) -> bool {
        matches!(self, Self::Teletex | Self::Videotex | Self::Graphic | Self::General)
    }

    /// Whether its octets must be read as characters to tell if it has only these `letters`.
    pub(crate) fn needs_reading(self, letters: &Ranges) -> bool {
        self.is_legacy() && !Self::Ia5.repertoire().covers(letters)
    }
}

/// A named number, a named bit or an item of an ENUMERATED.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedNumber {
    /// Its identifier.
    pub name: String,
    /// The schema's comments on it.
    pub docs: Vec<String>,
    /// The number, written or implied. For an item it fits an `i64`.
    pub number: i128,
}

/// The items of an ENUMERATED, in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Enumeration {
    /// Those before the extension marker; at least one.
    pub root: Vec<NamedNumber>,
    /// Those after it, or `None` if the type is not extensible.
    pub additions: Option<Vec<NamedNumber>>,
}

impl Enumeration {
    /// The root and then the additions.
    pub fn items(&self) -> impl Iterator<Item = &NamedNumber> {
        self.root.iter().chain(self.additions.iter().flatten())
    }
}

/// The inside of a SEQUENCE, SET or CHOICE.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ComponentList {
    /// In the order written: root members, additions, and then any second root list.
    pub members: Vec<Member>,
    /// For an extensible type, the index in `members` before which later additions will go.
    pub insertion_point: Option<usize>,
    /// Whether the outermost tag of each member came from AUTOMATIC TAGS.
    pub automatic: bool,
    /// Whether this is an empty SEQUENCE that later versions fill, as in 3GPP's RRC. It then keeps
    /// all that is left of the encoding, in a `Rest`.
    pub keeps_rest: bool,
}

/// A component or an alternative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member {
    /// Its identifier. A group has none in the schema, and is `group-1`, `group-2` and so on.
    pub name: String,
    /// The schema's comments on it.
    pub docs: Vec<String>,
    /// Its type, with any automatic tag.
    pub ty: Type,
    /// As written. An older sender leaves out even a required addition.
    pub presence: Presence,
    /// Its side of the extension marker.
    pub role: Role,
    /// Where the keys are, outermost first, if the type holds a [`Kind::Table`] or has members whose
    /// keys are outside it. Each comes earlier in every encoding.
    pub defined_by: Vec<KeyPath>,
    /// The `&id` of a type that is written `CLASS.&id`.
    pub(crate) class_field: Vec<String>,
    /// A DEFAULT of an open type itself, as a [`Value::Open`] for each key that selects its type.
    /// Under other keys there is none, so the member is [`Presence::Optional`].
    pub keyed_defaults: Vec<Value>,
    pub(crate) span: Span,
    /// Where its identifier is, which after `COMPONENTS OF` is not `span`.
    pub(crate) written_at: Span,
}

impl Member {
    pub(crate) fn required(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            docs: Vec::new(),
            ty,
            presence: Presence::Required,
            role: Role::Root,
            defined_by: Vec::new(),
            class_field: Vec::new(),
            keyed_defaults: Vec::new(),
            span: Span::default(),
            written_at: Span::default(),
        }
    }

    /// The name of its only key, if that is a member beside it.
    pub fn sibling_key(&self) -> Option<&str> {
        match &self.defined_by[..] {
            [KeyPath { up: 0, names }] if names.len() == 1 => Some(&names[0]),
            _ => None,
        }
    }
}

/// Whether a component must be there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presence {
    /// It must; also every alternative of a CHOICE.
    Required,
    /// OPTIONAL; also every group.
    Optional,
    /// DEFAULT, with the value.
    Default(Value),
}

/// Where a member stands with respect to the extension marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// In the root.
    Root,
    /// An extension addition. In a CHOICE, so is each alternative between `[[` and `]]`.
    Addition,
    /// `[[ ]]` in a SEQUENCE or SET. The type is an untagged reference to a SEQUENCE of
    /// [`Origin::Group`](super::Origin::Group), whose members carry their final tags.
    Group,
}

/// The types that an open type can hold, from the objects of a table constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Table {
    /// The type of the keys; for several at once or none, a SEQUENCE of them.
    pub key: Box<Type>,
    /// At least one row; no two have the same key.
    pub rows: Vec<Row>,
    /// Whether other keys may occur, with contents that cannot be decoded.
    pub extensible: bool,
    /// The other values that the objects have.
    pub columns: Vec<Column>,
    /// The keys of the objects that have no type, and so admit no value.
    pub(crate) vacant: Vec<Value>,
}

/// A field of the class of a [`Table`] that has a value in each object, or in some.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Column {
    /// Its name, with the `&`.
    pub name: String,
    /// The type of the values.
    pub ty: Type,
    /// Those of the first rows, in order.
    pub values: Vec<Option<Value>>,
}

impl Table {
    /// That of an open type that holds these named types and has no keys. It has room for the bytes
    /// of a value whose type cannot be told.
    pub(crate) fn keyless(types: Vec<(String, Type)>) -> Self {
        let row =
            |((name, ty), index)| Row { name, key: Value::Integer(Number::Natural(index)), ty };
        Self {
            key: Box::new(Kind::Sequence(ComponentList::default()).into()),
            rows: types.into_iter().zip(0..).map(row).collect(),
            extensible: true,
            columns: Vec::new(),
            vacant: Vec::new(),
        }
    }

    /// Whether it has no keys, so that a value has the one type as which it decodes.
    pub fn is_keyless(&self) -> bool {
        self.key.kind.members().is_some_and(|keys| keys.members.is_empty())
    }

    /// The row that `key` selects, with its index.
    pub(crate) fn row(&self, key: &Value) -> Option<(usize, &Row)> {
        self.rows.iter().enumerate().find(|(_, row)| row.key == *key)
    }
}

/// One object of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Row {
    /// The name of the object, or else of its key or its type. Not always unique.
    pub name: String,
    /// The key that chooses it, or in a table without keys its index.
    pub key: Value,
    /// The type of the contents.
    pub ty: Type,
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        Self {
            tags: Vec::new(),
            constraints: Constraints::default(),
            checks: Vec::new(),
            kind,
            notes: Vec::new(),
            why_encoded: None,
            has_unchecked: false,
            subtype_bounds: Vec::new(),
            xml_name: None,
            wrapper: None,
            is_exact: false,
        }
    }
}

impl Kind {
    /// The members, if this is a SEQUENCE, SET or CHOICE.
    pub fn members(&self) -> Option<&ComponentList> {
        match self {
            Self::Sequence(members) | Self::Set(members) | Self::Choice(members) => Some(members),
            _ => None,
        }
    }

    pub(crate) fn members_mut(&mut self) -> Option<&mut ComponentList> {
        match self {
            Self::Sequence(members) | Self::Set(members) | Self::Choice(members) => Some(members),
            _ => None,
        }
    }
}

impl Type {
    /// The definition that it refers to, if it is a reference.
    pub(crate) fn reference(&self) -> Option<TypeId> {
        if let Kind::Reference(id) = self.kind { Some(id) } else { None }
    }

    /// Calls `each` on this type and on every type written inside it. References are not followed.
    pub fn visit<'a>(&'a self, each: &mut impl FnMut(&'a Type)) {
        each(self);
        match &self.kind {
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => inner.visit(each),
            Kind::Table(table) => {
                table.key.visit(each);
                table.columns.iter().for_each(|column| column.ty.visit(each));
                table.rows.iter().for_each(|row| row.ty.visit(each));
            }
            kind => kind
                .members()
                .iter()
                .flat_map(|all| &all.members)
                .for_each(|member| member.ty.visit(each)),
        }
    }

    pub(crate) fn visit_mut(&mut self, each: &mut impl FnMut(&mut Type)) {
        each(self);
        match &mut self.kind {
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => {
                inner.visit_mut(each)
            }
            Kind::Table(table) => {
                table.key.visit_mut(each);
                table.columns.iter_mut().for_each(|column| column.ty.visit_mut(each));
                table.rows.iter_mut().for_each(|row| row.ty.visit_mut(each));
            }
            kind => kind
                .members_mut()
                .into_iter()
                .flat_map(|all| &mut all.members)
                .for_each(|member| member.ty.visit_mut(each)),
        }
    }

    /// Its [references](Self::references), and the types that its checks try kept bytes as.
    pub(crate) fn needs(&self) -> Vec<TypeId> {
        let mut found = self.references();
        self.visit(&mut |ty| found.extend(ty.checks.iter().flat_map(|it| it.condition.tried())));
        found
    }

    /// Whether `constraints` has all the constraints that are written here.
    pub(crate) fn is_held_in_full(&self) -> bool {
        self.checks.is_empty() && !self.has_unchecked
    }

    /// The definitions that this type and those written inside it refer to.
    pub fn references(&self) -> Vec<TypeId> {
        let mut found = Vec::new();
        self.visit(&mut |ty| {
            if let Kind::Reference(id) = ty.kind {
                found.push(id);
            }
        });
        found
    }
}
