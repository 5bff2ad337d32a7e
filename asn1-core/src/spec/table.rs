//! The members of a SEQUENCE, SET or CHOICE, as the back ends see them.

use super::{Arranged, Constraints, Field, IdentifierIndex, Kind, Spelling, Tag, Tags};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Sequence,
    Set,
    Choice,
    /// The variants of an open type, which a key tells apart rather than a tag.
    Open,
}

impl Form {
    /// The UNIVERSAL tag, if there is one.
    pub const fn tag(self) -> Tag {
        match self {
            Self::Sequence => Tag::SEQUENCE,
            Self::Set => Tag::SET,
            Self::Choice | Self::Open => Tag::NONE,
        }
    }
}

/// Where a member stands relative to the extension marker.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Root,
    Addition,
    /// An addition that is a `[[ ]]` group.
    Group,
    /// Not a member but the place, after the last known addition, of the unknown ones.
    UnknownAdditions,
    /// A field that is not encoded.
    Phantom,
}

/// Why a type has no single tag.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Untagged {
    No,
    /// A CHOICE or an extension group.
    Choice,
    /// A CHOICE that may start with a tag unknown to this version.
    ExtensibleChoice,
    Open,
    /// A `Rest`: all that is left of the enclosing encoding.
    Remainder,
}

/// One member. It holds no pointer, so that an interpreter can store it too.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The outermost tag; if `untagged`, the least one possible.
    pub tag: Tag,
    pub untagged: Untagged,
    pub role: Role,
    /// OPTIONAL, DEFAULT or an addition.
    pub optional: bool,
    /// An addition's place among the additions; an optional root member's place in the preamble;
    /// a root alternative's index. All in canonical order.
    pub slot: u16,
    /// The index of the member that comes at this member's index in canonical order.
    pub nth: u16,
}

impl Member {
    #[inline(always)]
    pub const fn is_addition(self) -> bool {
        matches!(self.role, Role::Addition | Role::Group)
    }

    /// Whether it has an identifier, as a group or the place of unknown additions has not.
    #[inline(always)]
    pub const fn is_named(self) -> bool {
        matches!(self.role, Role::Root | Role::Addition)
    }
}

/// What is true of a table as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub form: Form,
    pub automatic: bool,
    pub extensible: bool,
    /// Whether the members are written in canonical order: the root, sorted by tag unless this
    /// is a SEQUENCE, then the additions, then `Role::UnknownAdditions`.
    pub ordered: bool,
    /// Whether every member has one fixed tag, and no unknown one can come between them.
    pub regular: bool,
    /// Whether the members' tags count up by one from the first.
    pub consecutive: bool,
    /// Whether a member can start with a tag that [`Tag::is_long`].
    pub long_tags: bool,
    /// Whether the type stays inlined in the compact strategy.
    pub hot: bool,
    pub len: u16,
    pub roots: u16,
    /// The root members that have a bit in the preamble.
    pub optionals: u16,
    pub additions: u16,
}

impl Head {
    pub const fn new(form: Form, automatic: bool, extensible: bool, hot: bool) -> Self {
        Self {
            form,
            automatic,
            extensible,
            ordered: true,
            regular: !extensible,
            consecutive: true,
            long_tags: false,
            hot,
            len: 0,
            roots: 0,
            optionals: 0,
            additions: 0,
        }
    }
}

/// A table of members: a constant of a derived type, or a part of an interpreted schema.
pub trait Members: Copy {
    /// Whether no identifier can have a character that a text rule would escape.
    const HAS_PLAIN_IDENTIFIERS: bool = false;

    fn head(self) -> Head;

    fn member(self, index: usize) -> Member;

    /// Whether the member can start with `tag`, as far as this version of the type knows.
    fn claims(self, index: usize, tag: Tag) -> bool;

    /// The member's ASN.1 identifier.
    fn identifier(&self, index: usize) -> &str;

    /// The least tag of the member at `index`, or in a group of the one that starts with `tag`.
    /// `None` unless `tag` is one of its own, of which an open type has none.
    fn least_tag(self, index: usize, tag: Tag) -> Option<Tag> {
        self.claims(index, tag).then_some(tag)
    }

    /// The identifier of the member at `index`, or in a group of the one that starts with `tag`.
    fn identifier_at(&self, index: usize, _tag: Tag) -> &str {
        self.identifier(index)
    }

    /// Stands in for the identifier at `index`, where the table has left that out.
    fn spelling(&self, _index: usize) -> Spelling<'_> {
        Spelling("")
    }

    /// Whether the member at `index` is a group, several of whose members start with `tag`.
    fn is_shared(self, _index: usize, _tag: Tag) -> bool {
        false
    }

    /// The member with this identifier, unless it is in a group. The field that holds a group, or
    /// the unknown additions, is no member.
    fn named(self, _identifier: &str) -> Option<usize> {
        None
    }

    /// Whether the member at `index` is an extension group that has this identifier.
    fn group_has(self, _index: usize, _identifier: &str) -> bool {
        false
    }

    /// The extension group that has a member with this identifier.
    fn group_with(self, identifier: &str) -> Option<usize> {
        let Head { roots, additions, .. } = self.head();
        let mut additions = (roots..roots + additions).map(|position| self.nth(position.into()));
        additions.find(|index| self.group_has(*index, identifier))
    }

    /// Whether a member has this identifier, in a group or not.
    fn knows(self, identifier: &str) -> bool {
        self.named(identifier).or_else(|| self.group_with(identifier)).is_some()
    }

    /// Whether [`Self::owner`] has an index, and so is quicker than trying each member.
    #[inline(always)]
    fn is_indexed(self) -> bool {
        false
    }

    /// The member that the index has for `tag`.
    #[inline(always)]
    fn indexed(self, _tag: Tag) -> Option<usize> {
        None
    }

    /// Whether the member is a NULL or an open type, for which JSON's `null` can be a value.
    fn admits_null(self, _index: usize) -> bool {
        true
    }

    /// The index of the member that comes at `position` in canonical order.
    #[inline(always)]
    fn nth(self, position: usize) -> usize {
        if self.head().ordered { position } else { usize::from(self.member(position).nth) }
    }

    /// The member that starts with `tag`, or else an untagged CHOICE that may be newer than us.
    fn owner(self, tag: Tag) -> Option<usize> {
        if let Some(index) = self.indexed(tag) {
            return Some(index);
        }
        let mut fallback = None;
        for index in 0..usize::from(self.head().len) {
            if self.claims(index, tag) {
                return Some(index);
            }
            if self.member(index).untagged == Untagged::ExtensibleChoice {
                fallback = fallback.or(Some(index));
            }
        }
        fallback.filter(|_| !self.head().extensible)
    }
}

/// A member of a derived type. A program in BER holds one for each, so it is kept small.
#[derive(Clone, Copy)]
pub struct Entry {
    pub member: Member,
    /// `None` spares a relocation where there is nothing to say.
    pub(super) constraints: Option<&'static Constraints<'static>>,
    pub(super) start: Start,
}

/// How the encoding of a member starts, beyond what `member.tag` says.
#[derive(Clone, Copy)]
pub(super) enum Start {
    /// With that tag, as the value's own.
    Own,
    /// With that tag, around a value that has this one.
    Explicit(Tag),
    /// With one of this many tags from that one on.
    Span(u32),
    Among(&'static &'static [Tags]),
    Group(&'static Table),
    Any,
}

impl Entry {
    #[inline(always)]
    pub const fn constraints(&self) -> &'static Constraints<'static> {
        if let Some(constraints) = self.constraints { constraints } else { Constraints::NONE }
    }

    #[inline(always)]
    pub const fn field(&self) -> Field<'static> {
        let (outer, tag) = match self.start {
            Start::Own => (Tag::NONE, self.member.tag),
            Start::Explicit(inner) => (self.member.tag, inner),
            _ => (Tag::NONE, Tag::NONE),
        };
        Field { outer, tag, constraints: self.constraints() }
    }

    #[inline]
    pub const fn tags(&self) -> Tags {
        match self.start {
            Start::Own | Start::Explicit(_) => Tags::Span(self.member.tag, 1),
            Start::Span(count) => Tags::Span(self.member.tag, count),
            Start::Among(sets) => Tags::Among(sets),
            Start::Group(table) if cfg!(feature = "_text") && table.head.automatic => {
                Tags::Span(self.member.tag, table.head.roots as u32)
            }
            Start::Group(table) => Tags::Group(table),
            Start::Any => Tags::Any,
        }
    }

    /// See [`Members::least_tag`].
    fn least_tag(&self, tag: Tag) -> Option<Tag> {
        match self.tags() {
            Tags::Any => None,
            Tags::Group(group) => group.entries.iter().find_map(|member| member.least_tag(tag)),
            tags if !tags.meets(tag, 1) => None,
            _ if self.member.role == Role::Group => Some(tag),
            tags => tags.least(),
        }
    }
}

/// The members of a derived type.
pub struct Table {
    pub head: Head,
    pub entries: &'static [Entry],
    /// The Rust names of the members, for error paths, with a space after each.
    pub names: &'static str,
    /// Their ASN.1 identifiers, likewise.
    pub identifiers: &'static str,
    index: IdentifierIndex,
    pub summary: Summary,
}

/// What a walk asks at compile time about all the members of a table.
#[derive(Clone, Copy)]
pub struct Summary {
    /// For an enum, the variant to take as its blank. For a struct, 0 if every member has a blank.
    pub blank: Option<u16>,
    /// Whether that variant has no data.
    pub blank_is_unit: bool,
    /// Whether no member holds other values.
    pub flat: bool,
    /// Whether some are those of a flattened struct.
    pub flattens: bool,
}

impl Table {
    pub const EMPTY: Self = Self {
        head: Head::new(Form::Sequence, false, false, false),
        entries: &[],
        names: "",
        identifiers: "",
        index: IdentifierIndex::NONE,
        summary: Summary { blank: Some(0), blank_is_unit: false, flat: true, flattens: false },
    };

    pub const fn new<const N: usize>(
        arranged: &'static Arranged<N>,
        identifiers: &'static str,
    ) -> Self {
        let Arranged { head, ref entries, names, summary } = *arranged;
        Self { head, entries, names, identifiers, index: IdentifierIndex::NONE, summary }
    }

    /// The same with the octets of an [`IdentifierIndex`].
    pub const fn indexed(self, index: &'static [u8]) -> Self {
        Self { index: IdentifierIndex::new(index), ..self }
    }

    /// The same with only the text that a back end needs, so that programs can leave the rest out.
    /// One that neither `sends` identifiers nor `reports` them in errors needs none.
    pub const fn for_back_end(&self, sends: bool, reports: bool) -> Self {
        if sends {
            return Self { ..*self };
        }
        let terse = cfg!(asn1_terse_errors);
        let is_needed = reports && !terse && !Spelling::gives(self.names, self.identifiers);
        Self {
            names: if terse { "" } else { self.names },
            identifiers: if is_needed { self.identifiers } else { "" },
            index: IdentifierIndex::NONE,
            ..*self
        }
    }

    pub const fn blank(&self) -> Option<usize> {
        if let Some(index) = self.summary.blank { Some(index as usize) } else { None }
    }

    /// Whether a walk visits the members as they are written. See [`Self::step`].
    pub const fn is_in_order(&self, textual: bool) -> bool {
        self.head.ordered || (textual && matches!(self.head.form, Form::Sequence))
    }

    /// The member that a walk visits at `position`. `textual` is for rules that keep a SEQUENCE
    /// as it is written, with a second root list after the additions.
    pub const fn step(&self, position: usize, textual: bool) -> usize {
        if position >= self.entries.len() || (textual && matches!(self.head.form, Form::Sequence)) {
            position
        } else {
            self.entries[position].member.nth as usize
        }
    }
}

impl Members for &Table {
    const HAS_PLAIN_IDENTIFIERS: bool = true;

    #[inline(always)]
    fn head(self) -> Head {
        self.head
    }

    #[inline(always)]
    fn member(self, index: usize) -> Member {
        self.entries[index].member
    }

    #[inline]
    fn claims(self, index: usize, tag: Tag) -> bool {
        self.entries.get(index).is_some_and(|entry| entry.tags().meets(tag, 1))
    }

    #[inline(always)]
    fn identifier(&self, index: usize) -> &str {
        self.index.nth(self.identifiers, index)
    }

    fn spelling(&self, index: usize) -> Spelling<'_> {
        Spelling(if self.identifiers.is_empty() { nth_word(self.names, index) } else { "" })
    }

    fn least_tag(self, index: usize, tag: Tag) -> Option<Tag> {
        self.entries.get(index)?.least_tag(tag)
    }

    fn named(self, identifier: &str) -> Option<usize> {
        self.index.find(self.identifiers, identifier, |index| self.member(index).is_named())
    }

    fn group_has(self, index: usize, identifier: &str) -> bool {
        matches!(self.entries[index].start, Start::Group(group) if group.knows(identifier))
    }

    #[inline]
    fn admits_null(self, index: usize) -> bool {
        matches!(self.entries[index].constraints().kind, Kind::Null | Kind::Open)
    }
}

/// The word at `index` of a list with a space after each word.
pub const fn nth_word(words: &str, index: usize) -> &str {
    nth_piece(words, b' ', index)
}

pub(super) const fn nth_piece(text: &str, separator: u8, mut index: usize) -> &str {
    let (mut start, mut end) = (0, 0);
    while end < text.len() {
        if text.as_bytes()[end] == separator {
            if index == 0 {
                break;
            }
            index -= 1;
            start = end + 1;
        }
        end += 1;
    }
    match text.split_at_checked(end) {
        Some((head, _)) if index == 0 => match head.split_at_checked(start) {
            Some((_, piece)) => piece,
            None => "",
        },
        _ => "",
    }
}
