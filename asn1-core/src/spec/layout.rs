//! All that a type holds, at every depth: what a bound on its encodings is worked out from.
//!
//! For a recursive type this is a cycle, so nothing else may evaluate it.

use super::message::refuse;
use super::{Field, Items, Table, Tag};

/// What a Rust type is, beyond what its constraints say.
#[derive(Clone, Copy)]
pub enum Structure {
    /// Its tables or its items say, and without either it is a name for its one part.
    Derived,
    /// It is encoded as its one part.
    Same,
    Boolean,
    Null,
    /// A Rust integer.
    Word,
    Real,
    /// The longest text in UTC, and in any zone.
    Time(u8, u8),
    /// An ENUMERATED with an `unknown` variant.
    OpenItems,
    /// A struct of `bool`s, with its named bits set. Its part, if any, stores the other bits.
    Flags(&'static [u8]),
    /// Text with a capacity in octets.
    Text(Option<usize>),
    /// A collection of its part, with a capacity.
    List(Option<usize>),
    Containing,
    /// These have their storage as their part.
    Integer,
    Unsigned,
    BitString,
    Oid,
    Any,
    Rest,
    Lazy,
    /// The parts are the storage and the value.
    WithRaw,
    /// A variant that is a SEQUENCE, whose fields come later among its enum's parts.
    Variant,
    /// A struct whose members are its parent's.
    Flattened,
    /// Stands where a type has no `unknown` member.
    Nothing,
}

impl Structure {
    pub const fn is_derived(self) -> bool {
        matches!(self, Self::Derived | Self::OpenItems | Self::Flags(_))
    }

    pub const fn named_bits(self) -> &'static [u8] {
        if let Self::Flags(named) = self { named } else { &[] }
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub structure: Structure,
    pub name: &'static str,
    pub field: Field<'static>,
    /// The tag inside the type's own explicit one, if it has that.
    pub wraps: Option<Tag>,
    pub tables: &'static [Table],
    pub items: Items<'static>,
    /// For a struct, its members. For an enum its variants, what its `unknown` one holds, and
    /// then the members of each variant that is a SEQUENCE.
    pub parts: &'static [Layout],
}

impl Layout {
    pub const VARIANT: Self = Self { structure: Structure::Variant, ..Self::NOTHING };
    pub const NOTHING: Self = Self {
        structure: Structure::Nothing,
        name: "",
        field: super::Shape::NULL.field,
        wraps: None,
        tables: &[],
        items: Items::NONE,
        parts: &[],
    };

    pub const fn flattened(self) -> Self {
        Self { structure: Structure::Flattened, ..self }
    }

    /// The entries that it has in the table of its parent.
    const fn width(&self) -> usize {
        if let Structure::Flattened = self.structure { self.tables[0].entries.len() } else { 1 }
    }

    /// The one of `parts` that the entry at `index` of their `table` has.
    pub const fn of_entry<'a>(table: &Table, mut parts: &'a [Self], mut index: usize) -> &'a Self {
        while let [first, later @ ..] = parts
            && table.summary.flattens
        {
            if index >= first.width() {
                (parts, index) = (later, index - first.width());
            } else if let Structure::Flattened = first.structure {
                return Self::of_entry(&first.tables[0], first.parts, index);
            } else {
                break;
            }
        }
        &parts[index]
    }

    /// How many of `parts` belong to `table`.
    pub const fn count(table: &Table, parts: &[Self]) -> usize {
        let (mut count, mut entries) = (0, 0);
        while entries < table.entries.len() {
            (count, entries) = (count + 1, entries + parts[count].width());
        }
        count
    }

    /// The most octets that a storage holds.
    pub const fn capacity(&self) -> Option<usize> {
        match self.structure {
            Structure::List(capacity) => capacity,
            Structure::Same => self.parts[0].capacity(),
            Structure::Nothing => Some(0),
            _ => None,
        }
    }
}

/// The member of a type that is being bounded, for errors.
#[derive(Clone, Copy)]
pub struct Site {
    pub owner: &'static str,
    /// The names of the owner's members, and the index of this one.
    pub member: Option<(&'static str, usize)>,
}

impl Site {
    /// `limit`, or a compile error that ends with `advice`.
    #[track_caller]
    pub const fn need(self, limit: Option<usize>, advice: &str) -> u128 {
        if let Some(limit) = limit {
            return limit as u128;
        }
        let member = match self.member {
            Some((names, index)) => super::nth_word(names, index),
            None => "",
        };
        let dot = if self.owner.is_empty() || member.is_empty() { "" } else { "." };
        if self.owner.is_empty() && member.is_empty() {
            refuse(&["the type has no greatest length: ", advice]);
        }
        refuse(&["`", self.owner, dot, member, "` has no greatest length: ", advice])
    }
}
