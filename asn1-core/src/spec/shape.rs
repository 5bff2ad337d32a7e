//! What a Rust type says about itself at compile time.

use super::{
    Constraints, Field, Interval, Kind, Refinement, Tag, Tags, Union, Untagged, View, Wide, XmlName,
};

/// The family of Rust type, which decides the attributes that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RustKind {
    /// Takes no constraint and no literal default.
    Other,
    /// `bool` and the floats.
    Scalar,
    Integer,
    NonZero,
    /// A collection of `u8`.
    Bytes,
    /// `[u8; N]`.
    ByteArray,
    /// Text that can be copied into place.
    Text,
    /// `&str`.
    TextRef,
    BitString,
    List,
    /// A collection whose order is not the user's: always a SET OF.
    Sorted,
    Containing,
    Time,
}

/// The few facts about a type that its containers need.
///
/// They are apart from [`Shape`] so that the shape of a list never depends on the shape of its
/// elements, which would be a cycle for a recursive type.
#[derive(Clone, Copy)]
pub struct TypeFlags {
    /// The type is `u8`, so that a collection of it is an OCTET STRING.
    pub octet: bool,
    /// A value can be absent.
    pub optional: bool,
    /// The type is, or holds, an open type that needs a key.
    pub keyed: bool,
    /// The kinds of that open type's keys, if they are plain `Key`s: see `key_kind`.
    pub key_kinds: u8,
    /// The type takes no place in an encoding.
    pub phantom: bool,
}

impl TypeFlags {
    pub const PLAIN: Self =
        Self { octet: false, optional: false, keyed: false, key_kinds: 0, phantom: false };

    pub const fn open(optional: bool, key_kinds: u8) -> Self {
        Self { optional, keyed: true, key_kinds, ..Self::PLAIN }
    }

    /// The flags of a container whose contents have `self`.
    #[track_caller]
    pub const fn contained(self) -> Self {
        assert!(
            !self.optional && !self.phantom,
            "only a field of a struct can be absent: remove the inner `Option` or `PhantomData`"
        );
        Self { keyed: self.keyed, key_kinds: self.key_kinds, ..Self::PLAIN }
    }
}

/// The kinds of key, one bit each.
pub mod key_kind {
    pub const BOOLEAN: u8 = 1;
    pub const INTEGER: u8 = 2;
    pub const TEXT: u8 = 4;
    pub const OID: u8 = 8;
}

/// A type's tags and constraints, to which a field's attributes are applied in turn.
#[derive(Clone, Copy)]
pub struct Shape {
    pub field: Field<'static>,
    pub tags: Tags,
    /// The least of `tags`, by which the type sorts (X.680 8.6).
    pub least: Tag,
    pub untagged: Untagged,
    pub rust_kind: RustKind,
    pub flags: TypeFlags,
    /// The type has an ASN.1 definition of its own, which a use can narrow but not replace.
    pub named: bool,
    /// Whether a literal can be turned into the Rust type, if `rust_kind` has literals.
    pub literals: bool,
    /// Whether the Rust type is a reference, which cannot own what it holds.
    pub borrowed: bool,
    /// Whether the type is a `Secret`, or is stored in one.
    pub secret: bool,
    /// Whether a value holds others.
    pub constructed: bool,
    /// Whether the type has a blank. Only `Described::__MEMBER` says, to keep out of cycles.
    pub has_blank: bool,
    /// What XER calls the type, and whether each of its values is one element there.
    pub xml_name: XmlName,
    pub is_xml_element: bool,
}

impl Shape {
    pub const NULL: Self =
        Self::new(Tag::NULL, RustKind::Other, &const { Constraints::new(Kind::Null) });
    /// The `absent` variant of an open type.
    pub const ABSENT: Self = Self::NULL.with_flags(TypeFlags { phantom: true, ..TypeFlags::PLAIN });
    pub const SEQUENCE: Self = Self::constructed(Tag::SEQUENCE, RustKind::Other, Constraints::NONE);
    pub const SET: Self = Self::constructed(Tag::SET, RustKind::Other, Constraints::NONE);
    pub const ENUMERATED: Self = Self::plain(Tag::ENUMERATED);
    pub const OPEN: Self = Self {
        tags: Tags::Any,
        untagged: Untagged::Open,
        ..Self::constructed(Tag::NONE, RustKind::Other, &const { Constraints::new(Kind::Open) })
    };
    pub const REMAINDER: Self =
        Self { tags: Tags::Any, untagged: Untagged::Remainder, ..Self::plain(Tag::NONE) };
    /// Tells rules without tags that a `Rest` has an implicit one, and so is sent as a string.
    pub const TAGGED_REMAINDER: &'static Constraints<'static> = &Constraints::new(Kind::Octets);

    pub const fn new(
        tag: Tag,
        rust_kind: RustKind,
        constraints: &'static Constraints<'static>,
    ) -> Self {
        Self {
            field: Field { outer: Tag::NONE, tag, constraints },
            tags: Tags::Span(tag, 1),
            least: tag,
            untagged: Untagged::No,
            rust_kind,
            flags: TypeFlags::PLAIN,
            named: false,
            literals: true,
            borrowed: false,
            secret: false,
            constructed: false,
            has_blank: true,
            xml_name: XmlName::built_in(
                tag,
                matches!(constraints.kind, Kind::SequenceOf | Kind::SetOf),
            ),
            is_xml_element: matches!(tag, Tag::BOOLEAN | Tag::ENUMERATED),
        }
    }

    pub const fn constructed(
        tag: Tag,
        rust_kind: RustKind,
        c: &'static Constraints<'static>,
    ) -> Self {
        Self { constructed: true, ..Self::new(tag, rust_kind, c) }
    }

    /// Whether the type is a plain string or integer, whose `==` compares ASN.1 values.
    pub const fn is_simple(self) -> bool {
        use RustKind::{ByteArray, Bytes, Integer, Text, TextRef};
        !self.named && matches!(self.rust_kind, Integer | Bytes | ByteArray | Text | TextRef)
    }

    /// Checks that the keys of this open type are of the `kind` that its key field has, if any.
    #[track_caller]
    pub const fn keyed_by(self, kind: u8) -> Self {
        if kind != 0 && self.flags.key_kinds & !kind != 0 {
            let (field, keys) = match kind {
                key_kind::INTEGER => ("an integer", "1"),
                key_kind::TEXT => ("text", "\"name\""),
                key_kind::BOOLEAN => ("a `bool`", "true"),
                _ => ("an object identifier", "oid!(\"1.2.3\")"),
            };
            super::message::refuse(&[
                "the key field is ",
                field,
                ", so a key of another kind never matches: write each as in `key = ",
                keys,
                "`",
            ]);
        }
        self
    }

    /// A type that takes no constraints.
    pub const fn plain(tag: Tag) -> Self {
        Self::new(tag, RustKind::Other, Constraints::NONE)
    }

    /// An untagged CHOICE with automatic tags.
    pub const fn automatic_choice(alternatives: u32, extensible: bool) -> Self {
        Self {
            tags: Tags::Span(Tag::context(0), alternatives),
            least: Tag::context(0),
            xml_name: XmlName::new("CHOICE"),
            is_xml_element: true,
            untagged: if extensible { Untagged::ExtensibleChoice } else { Untagged::Choice },
            ..Self::constructed(Tag::NONE, RustKind::Other, Constraints::NONE)
        }
    }

    /// An untagged CHOICE. `roots` are the alternatives by which it sorts (X.691 23.3).
    pub const fn choice(tags: &'static &'static [Tags], roots: &[Shape], extensible: bool) -> Self {
        let mut shape = Self::automatic_choice(0, extensible);
        shape.tags = Tags::Among(tags);
        let mut i = 0;
        while i < roots.len() {
            if i == 0 || roots[i].least.precedes(shape.least) {
                shape.least = roots[i].least;
            }
            if matches!(roots[i].untagged, Untagged::ExtensibleChoice) {
                shape.untagged = Untagged::ExtensibleChoice;
            }
            i += 1;
        }
        shape
    }

    pub const fn with_flags(mut self, flags: TypeFlags) -> Self {
        self.flags = flags;
        self
    }

    /// The same tags, for a wrapper that must not be constrained from outside.
    pub const fn sealed(mut self) -> Self {
        self.rust_kind = RustKind::Other;
        self.named = true;
        self
    }

    /// Checks that the type can be the `S` of `Integer<S>` and the like.
    #[track_caller]
    pub const fn storing(self, shape: Self) -> Self {
        assert!(
            matches!(self.rust_kind, RustKind::Bytes | RustKind::ByteArray) && !self.named,
            "the storage must be a collection of `u8`, such as `Vec<u8>`, `&[u8]` or `Bytes`"
        );
        shape.secret_if(self.secret)
    }

    pub const fn secret_if(self, is_secret: bool) -> Self {
        Self { secret: self.secret || is_secret, ..self }
    }

    /// Checks what the `unknown` variant of an open type holds.
    #[track_caller]
    pub const fn holding(self, unknown: Self) -> Self {
        assert!(
            matches!(unknown.untagged, Untagged::Open) && !unknown.flags.keyed,
            "the `unknown` variant of an `open` enum must hold an `Any`, or an `Option` of one"
        );
        self
    }

    /// Checks the named numbers of an INTEGER.
    #[track_caller]
    pub const fn naming(self, numbers: &[Wide]) -> Self {
        let (c, mut i) = (self.field.constraints, 0);
        while i < numbers.len() {
            assert!(
                c.holds(numbers[i]) && c.permits(numbers[i]),
                "a variant's number is outside the range, or the integer type: change one of them"
            );
            i += 1;
        }
        self
    }

    /// The shape of a derived type whose definition is `self`.
    ///
    /// The type writes its own explicit tag, which is the one that an implicit tag replaces.
    #[track_caller]
    pub const fn named(mut self, name: &'static str) -> Self {
        self.standalone();
        self.xml_name = XmlName::new(name);
        if !self.field.outer.is_none() {
            self.field.tag = self.field.outer;
            self.field.outer = Tag::NONE;
        }
        self.named = true;
        self.flags = TypeFlags::PLAIN;
        self
    }

    /// The shape of a member that has its key from outside its own type.
    #[track_caller]
    pub const fn inheriting(mut self) -> Self {
        assert!(
            self.flags.keyed,
            "`defined_by` needs an open type, and this holds none: remove it"
        );
        self.flags.keyed = false;
        self
    }

    /// The field of a value that is always there and needs no key.
    #[track_caller]
    pub const fn standalone(self) -> Field<'static> {
        assert!(
            !self.flags.optional && !self.flags.phantom,
            "only a field of a struct can be absent: remove the `Option`, or give the field a name"
        );
        assert!(
            !self.flags.keyed,
            "an `open` enum needs a key: make it a struct field with `defined_by = key_field`"
        );
        self.field
    }

    #[track_caller]
    pub const fn implicit(mut self, tag: Tag) -> Self {
        assert!(
            matches!(self.untagged, Untagged::No | Untagged::Remainder),
            "an untagged CHOICE or open type has no tag to replace (X.680 31.2.9): write `explicit`"
        );
        if matches!(self.untagged, Untagged::Remainder) {
            self.field.constraints = Self::TAGGED_REMAINDER;
        }
        self.field.tag = tag;
        self.starting_with(tag)
    }

    pub const fn explicit(mut self, tag: Tag) -> Self {
        self.field.outer = tag;
        self.starting_with(tag)
    }

    const fn starting_with(mut self, tag: Tag) -> Self {
        self.tags = Tags::Span(tag, 1);
        self.least = tag;
        self.untagged = Untagged::No;
        self
    }

    /// Starts to apply constraint attributes; [`Self::with`] takes the result.
    pub const fn refine(self) -> Refinement {
        Refinement::new(*self.field.constraints, self.rust_kind, self.named)
    }

    /// The contents of a `predefined` value of this type.
    #[track_caller]
    pub const fn predefined(self, contents: &'static [u8]) -> &'static [u8] {
        assert!(
            !self.named && matches!(self.field.tag, Tag::OID),
            "`predefined` needs a plain `Oid`: remove it"
        );
        contents
    }

    /// The `within` of a constraint on this type: what is `stated`, and what the type itself
    /// permits. A marker does not reach beyond the root of a named type (X.680 50.8).
    #[track_caller]
    pub const fn within<const N: usize>(self, stated: &[Interval], extensible: bool) -> Union<N> {
        let c = self.field.constraints;
        if stated.is_empty() && !self.named {
            return Union::EMPTY;
        }
        let stated = if stated.is_empty() { &[Interval::ALL] } else { stated };
        let mut within = Union::new(stated, c.detail().within);
        if extensible && self.named {
            within = within.and(&[c.bounds]).and(c.detail().union);
        }
        match within.as_slice() {
            [only] if only.covers(c.all()) => Union::EMPTY,
            _ => within,
        }
    }

    /// What OER sees of an extensible constraint on this type that is `within` these values: the
    /// constraints before it, without their markers (X.696 8.2.3).
    pub const fn oer_behind_marker(self, within: &[Interval]) -> Interval {
        let c = self.field.constraints;
        let parent = match (self.named, c.extensible) {
            (false, _) => Interval::ALL,
            (true, true) => c.bounds,
            (true, false) => *c.oer_bounds(),
        };
        parent.hull(within)
    }

    /// The shape with refined constraints, and the universal tag that follows from them.
    pub const fn with(mut self, constraints: &'static Constraints<'static>) -> Self {
        self.field.constraints = constraints;
        let (Some(tag), false) = (constraints.universal_tag(), self.named) else { return self };
        self.field.tag = tag;
        self.starting_with(tag)
    }

    /// The shape of a field with a DEFAULT.
    #[track_caller]
    pub const fn defaulted(mut self) -> Self {
        assert!(
            !self.flags.optional,
            "a field is OPTIONAL or has a DEFAULT, not both: remove the `Option` or the `default`"
        );
        self.flags.optional = true;
        self
    }

    /// The shape of a field whose DEFAULT is a literal.
    #[track_caller]
    pub const fn defaulted_to(self, literal: View<'_>) -> Self {
        assert!(
            self.literals,
            "a literal cannot be converted to a `via` type: write a value of the field's own type"
        );
        let c = self.field.constraints;
        let size = match (literal, self.rust_kind) {
            (View::Boolean(_), RustKind::Scalar) if matches!(c.kind, Kind::Boolean) => None,
            (View::Real(_), RustKind::Scalar) if matches!(c.kind, Kind::Real) => None,
            (View::Integer(value), RustKind::Integer | RustKind::NonZero) => {
                assert!(
                    c.holds(value)
                        && !(matches!(self.rust_kind, RustKind::NonZero) && value.is(Wide::ZERO)),
                    "this default does not fit the Rust type: change one of them"
                );
                if matches!(c.kind, Kind::Integer) { Some(value) } else { None }
            }
            (View::Text(text), RustKind::Text | RustKind::TextRef) => Some(text_size(text, c)),
            (View::Octets(octets), RustKind::Bytes | RustKind::ByteArray) => match c.kind {
                Kind::Bits | Kind::Text => None,
                _ => Some(Wide::unsigned(octets.len() as u128)),
            },
            _ => panic!("this literal is not a value of the field's type: write one that is"),
        };
        if let Some(size) = size {
            assert!(
                c.permits(size),
                "this default is outside the field's constraint: change one of them"
            );
        }
        self.defaulted()
    }
}

/// The size of a default text, which must keep to its string type and alphabet.
#[track_caller]
const fn text_size(text: &str, c: &Constraints<'_>) -> Wide {
    let octets = text.as_bytes();
    let (mut chars, mut i) = (0, 0);
    while i < octets.len() {
        let ones = octets[i].leading_ones();
        let mut code = (octets[i] & (0x7f >> ones)) as u32;
        i += 1;
        while i < octets.len() && octets[i] & 0xc0 == 0x80 {
            code = code << 6 | (octets[i] & 0x3f) as u32;
            i += 1;
        }
        let character = Wide::unsigned(code as u128);
        assert!(
            c.charset.has(code)
                && Interval::allow(c.closed_alphabet(), character)
                && Interval::allow(c.detail().characters, character),
            "this default has a character that the field does not allow: change one of them"
        );
        chars += 1;
    }
    let size = if matches!(c.charset, super::Charset::Octets) { octets.len() } else { chars };
    Wide::unsigned(size as u128)
}
