//! A member as the derive declares it, before `arrange` makes it an entry of a table.

use super::table::Start;
use super::{Entry, Form, Member, Role, Shape, Table, Tag, Tags, Untagged};

/// An entry, and what is needed of its member only at compile time.
#[derive(Clone, Copy)]
pub struct Component {
    pub(super) entry: Entry,
    /// The index of the field that holds this one's key.
    pub(super) key: Option<u16>,
    pub(super) blank: Blank,
    pub(super) constructed: bool,
}

/// What a member's blank is, from the best for an enum to take as its own.
#[derive(Clone, Copy)]
pub(super) enum Blank {
    Unit,
    Value,
    Lacking,
}

impl Component {
    pub const UNKNOWN_ADDITIONS: Self = Self::vacant(Role::UnknownAdditions);

    pub(super) const fn vacant(role: Role) -> Self {
        let mut it = Self::of(Shape::plain(Tag::NONE));
        (it.entry.member.role, it.entry.member.optional) = (role, true);
        it.entry.start = Start::Among(Tags::NO_SETS);
        it
    }

    const fn of(shape: Shape) -> Self {
        let Shape { field, least: tag, untagged, constructed, .. } = shape;
        let start = match (shape.tags, untagged) {
            _ if !field.outer.is_none() => Start::Explicit(field.tag),
            (_, Untagged::No) => Start::Own,
            (Tags::Span(_, count), _) => Start::Span(count),
            (Tags::Among(sets), _) => Start::Among(sets),
            (Tags::Group(_) | Tags::Any, _) => Start::Any,
        };
        let optional = shape.flags.optional;
        let member = Member { tag, untagged, role: Role::Root, optional, slot: 0, nth: 0 };
        let constraints = if field.constraints.is_none() { None } else { Some(field.constraints) };
        let blank = if shape.has_blank { Blank::Value } else { Blank::Lacking };
        Self { entry: Entry { member, constraints, start }, key: None, blank, constructed }
    }

    /// A field of a struct.
    #[track_caller]
    pub const fn field(shape: Shape) -> Self {
        assert!(
            !shape.flags.keyed,
            "an `open` enum needs a key: add `defined_by = key_field` to this field"
        );
        if shape.flags.phantom { Self::vacant(Role::Phantom) } else { Self::of(shape) }
    }

    /// A field whose open type is chosen by the field at index `key`.
    pub const fn keyed(shape: Shape, key: usize) -> Self {
        Self { key: Some(key as u16), ..Self::of(shape) }
    }

    /// Says that every order must have the field at `index` before this one.
    pub const fn after(self, index: usize) -> Self {
        Self { key: Some(index as u16), ..self }
    }

    /// An alternative of a CHOICE.
    #[track_caller]
    pub const fn alternative(shape: Shape) -> Self {
        shape.standalone();
        Self::of(shape)
    }

    /// Marks a variant as one without data.
    pub const fn unit(self) -> Self {
        Self { blank: Blank::Unit, ..self }
    }

    /// Marks a variant as one with fields, whose own table says whether they have blanks.
    pub const fn with_fields(self) -> Self {
        Self { blank: Blank::Lacking, ..self }
    }

    /// Marks an alternative as an addition.
    pub const fn added(mut self) -> Self {
        self.entry.member.role = Role::Addition;
        self
    }

    /// Marks a field as an addition.
    #[track_caller]
    pub const fn added_field(self) -> Self {
        assert!(
            self.entry.member.optional && !matches!(self.entry.member.role, Role::Phantom),
            "an older peer never sends an addition: make this field an `Option`, or give it a `default`"
        );
        self.added()
    }

    /// An extension group, from the tables of its struct.
    #[track_caller]
    pub const fn group(tables: &'static [Table], shape: Shape, automatic: bool) -> Self {
        assert!(
            !tables.is_empty()
                && matches!(tables[0].head.form, Form::Sequence)
                && !tables[0].head.extensible,
            "an `extension_group` must be an `Option` of a struct without `set` or `extensible`"
        );
        assert!(
            shape.field.tag.octet() == Tag::SEQUENCE.octet(),
            "an `extension_group` has no tag on the wire: remove the tag from its struct"
        );
        assert!(!shape.flags.keyed, "this group needs a key: add `defined_by = key_field`");
        let table = &tables[0];
        assert!(
            table.head.automatic == automatic,
            "a group's struct must have `automatic_tags` exactly when its parent has: add or remove it"
        );
        assert!(
            !matches!(table.entries, [.., last] if matches!(last.member.untagged, Untagged::Remainder)),
            "other additions can follow a group, so it cannot end in a `Rest`: give that a tag"
        );
        let mut it = Self::vacant(Role::Group);
        (it.entry.member.untagged, it.entry.start) = (Untagged::Choice, Start::Group(table));
        it
    }
}
