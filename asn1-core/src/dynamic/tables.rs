//! A schema in memory: flat arrays that refer to each other by index.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::constant;
use super::index::Index;
use super::value::Value;
use crate::spec::{
    Constraints, Detail, Head, IdentifierIndex, Interval, Item, Items, Member, RealForm, Role,
    Syntax, Tag,
};

/// A run of one of the arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Loading keeps every array within 32 bits.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn of<T>(self, all: &[T]) -> &[T] {
        all.get(self.range()).unwrap_or(&[])
    }
}

/// One use of a node, with its tags there.
#[derive(Clone, Copy)]
pub struct Use {
    /// The explicit tag around the value, if any.
    pub outer: Tag,
    /// The tag of the contents. For a builder, [`Tag::NONE`] stands for the node's own.
    pub tag: Tag,
    /// An index into the nodes of the schema.
    pub node: u32,
}

/// A type without its tags.
#[derive(Clone, Copy)]
pub(super) struct LoadedNode {
    pub body: Body,
    /// Without the detail and the alphabet, which are pointers there.
    pub constraints: Constraints<'static>,
    /// An index into the details of the schema.
    pub detail: Option<u32>,
    pub alphabet: Span,
    /// In the blob: see `Tables::check`.
    pub checks: Span,
    /// In a list or a `CONTAINING`, what XER calls the type inside, unless that is its built-in name.
    pub item: Span,
}

/// A [`Detail`] whose lists are in the intervals of the schema.
#[derive(Clone, Copy)]
pub(super) struct StoredDetail {
    pub union: Span,
    pub within: Span,
    pub oer: Interval,
    pub characters: Span,
    pub real: RealForm,
    pub syntax: Option<Syntax>,
    /// In the blob.
    pub predefined: Span,
}

impl StoredDetail {
    pub const NONE: Self = {
        let none = Span { start: 0, end: 0 };
        let (oer, real) = (Interval::ALL, RealForm::Plain);
        Self {
            union: none,
            within: none,
            oer,
            characters: none,
            real,
            syntax: None,
            predefined: none,
        }
    };

    pub fn of<'a>(&self, Tables { intervals, blob, .. }: &'a Tables) -> Detail<'a> {
        Detail {
            union: self.union.of(intervals),
            within: self.within.of(intervals),
            oer: self.oer,
            characters: self.characters.of(intervals),
            real: self.real,
            syntax: self.syntax,
            predefined: self.predefined.of(blob),
        }
    }
}

/// Where the constraints of a node are put together.
pub(super) type Room<'a> = Option<(Detail<'a>, Option<Constraints<'a>>)>;

#[derive(Clone, Copy)]
pub(super) enum Body {
    Null,
    Boolean,
    /// An INTEGER that is held in at most 64 bits.
    Word,
    Integer,
    Real,
    Bits,
    Octets,
    LegacyText,
    Text,
    Oid,
    RelativeOid,
    UtcTime,
    GeneralizedTime,
    Time(crate::types::iso::TimeType),
    Any,
    Remainder,
    Enumerated(Enumeration),
    Sequence(Table),
    Choice(Table),
    List(Use),
    Containing(Use),
    Open {
        rows: Span,
        extensible: bool,
    },
    /// What is inside an explicit tag, where that is another one.
    Wrapped(Use),
}

#[derive(Clone, Copy)]
pub(super) struct Enumeration {
    /// In `items` and in `item_names`.
    pub items: Span,
    pub identifiers: Span,
    pub roots: u16,
    pub extensible: bool,
    pub dense: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub head: Head,
    pub parts: Span,
}

/// A member of a SEQUENCE, SET or CHOICE.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub member: Member,
    pub place: Use,
    pub name: Span,
    /// A constant; empty if there is none.
    pub default: Span,
    /// Where its key is, as `keys` says; empty if it has none.
    pub key: Span,
}

/// One type that an open type can hold.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub place: Use,
    pub name: Span,
    pub type_name: Span,
    pub key: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Named {
    pub place: Use,
    pub module: Span,
    pub name: Span,
}

#[derive(Clone, Default)]
pub(super) struct Tables {
    /// What all the rest was loaded from. Constants are read from it when they are needed.
    pub blob: Vec<u8>,
    pub text: String,
    pub nodes: Vec<LoadedNode>,
    pub parts: Vec<Part>,
    pub rows: Vec<Row>,
    pub items: Vec<Item>,
    pub item_names: Vec<Span>,
    pub intervals: Vec<Interval>,
    pub details: Vec<StoredDetail>,
    pub named: Vec<Named>,
    pub index: Index,
    /// In `blob`.
    pub notes: Span,
}

impl Tables {
    #[inline(always)]
    pub fn node(&self, place: &Use) -> &LoadedNode {
        &self.nodes[place.node as usize]
    }

    #[inline]
    pub fn name(&self, name: Span) -> &str {
        self.text.get(name.range()).unwrap_or("")
    }

    /// The tag of `node` where none is put on it.
    pub fn universal_tag(&self, node: u32) -> Tag {
        let LoadedNode { body, constraints: c, .. } = &self.nodes[node as usize];
        match body {
            Body::Null => Tag::NULL,
            Body::Boolean => Tag::BOOLEAN,
            Body::Real => Tag::REAL,
            Body::Oid => Tag::OID,
            Body::RelativeOid => Tag::RELATIVE_OID,
            Body::UtcTime => Tag::UTC_TIME,
            Body::GeneralizedTime => Tag::GENERALIZED_TIME,
            Body::Time(ty) => ty.tag(),
            Body::Enumerated(_) => Tag::ENUMERATED,
            Body::Sequence(table) => table.head.form.tag(),
            _ => c.universal_tag().unwrap_or(Tag::NONE),
        }
    }

    pub fn constant(&self, constant: Span) -> Option<Value<'_>> {
        constant::read(constant.of(&self.blob))
    }

    #[inline(always)]
    pub fn view<'s>(&'s self, table: &'s Table) -> TableView<'s> {
        TableView {
            tables: self,
            head: &table.head,
            span: &table.parts,
            parts: table.parts.of(&self.parts),
        }
    }

    /// The members of the SEQUENCE, SET, CHOICE or group at `place`.
    pub fn members(&self, place: &Use) -> Option<TableView<'_>> {
        match &self.node(place).body {
            Body::Sequence(table) | Body::Choice(table) => Some(self.view(table)),
            _ => None,
        }
    }

    /// `place` inside all its explicit tags.
    pub fn unwrapped<'s>(&'s self, mut place: &'s Use) -> &'s Use {
        // Loading has made sure that each of these leads to an earlier node.
        while let Body::Wrapped(inner) = &self.node(place).body {
            place = inner;
        }
        place
    }

    #[inline]
    pub fn items(&self, of: &Enumeration) -> Items<'_> {
        Items {
            items: of.items.of(&self.items),
            identifiers: self.name(of.identifiers),
            index: IdentifierIndex::NONE,
            roots: of.roots,
            extensible: of.extensible,
            dense: of.dense,
        }
    }

    /// The constraints of `node`, put together in `room` if it has intervals.
    #[inline(always)]
    pub fn constraints<'a>(
        &'a self,
        node: &'a LoadedNode,
        room: &'a mut Room<'a>,
    ) -> &'a Constraints<'a> {
        if node.detail.is_none() && node.alphabet.is_empty() {
            return &node.constraints;
        }
        self.assemble(node, room)
    }

    #[inline(never)]
    fn assemble<'a>(&'a self, node: &LoadedNode, room: &'a mut Room<'a>) -> &'a Constraints<'a> {
        let stored = node.detail.and_then(|index| self.details.get(index as usize));
        let detail = stored.map_or(*Detail::NONE, |stored| stored.of(self));
        let (detail, constraints) = room.insert((detail, None));
        let alphabet = node.alphabet.of(&self.intervals);
        constraints.insert(Constraints {
            detail: stored.and(Some(detail)),
            alphabet,
            ..node.constraints
        })
    }
}

/// The constraints of a `Rest` that has `tag`.
pub(super) fn remainder_constraints(tag: Tag) -> &'static Constraints<'static> {
    if tag.is_none() { Constraints::NONE } else { crate::spec::Shape::TAGGED_REMAINDER }
}

/// What a value needs to know of those around it.
#[derive(Clone, Copy)]
pub(super) struct Around<'v, 'a> {
    /// The key of the open type that is at hand or further in.
    pub key: Option<&'v Value<'a>>,
    /// Whether the value is a whole message.
    pub bare: bool,
}

impl<'v, 'a> Around<'v, 'a> {
    /// For the alternative `part` of a CHOICE that is given the key `outer`.
    pub fn inside(part: &Part, outer: Option<&'v Value<'a>>) -> Self {
        Self { key: outer.filter(|_| !part.key.is_empty()), bare: false }
    }

    pub const NOTHING: Self = Self { key: None, bare: false };
    pub const MESSAGE: Self = Self { key: None, bare: true };

    /// The constraints of an open type here.
    pub fn open(self) -> &'static Constraints<'static> {
        Constraints::open(self.bare, false)
    }
}

/// A table as the back ends see it.
pub(super) struct TableView<'s> {
    pub tables: &'s Tables,
    pub head: &'s Head,
    /// Where `parts` are among all.
    pub span: &'s Span,
    pub parts: &'s [Part],
}

impl<'s> TableView<'s> {
    /// The members of `part`, if it is an extension group.
    #[inline]
    pub fn group(&self, part: &Part) -> Option<TableView<'s>> {
        if part.member.role == Role::Group { self.tables.members(&part.place) } else { None }
    }

    /// The members in the order of the definition, with those of each group in its place.
    pub fn each(&self, visit: &mut dyn FnMut(&'s Part)) {
        for part in self.parts {
            match self.group(part) {
                Some(group) => group.each(visit),
                None => visit(part),
            }
        }
    }
}
