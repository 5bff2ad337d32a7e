//! Tags, as written and as they reach the wire.

use std::collections::HashSet;
use std::fmt;

use super::{Kind, Model, StringKind, Type};

/// The four classes, in canonical order (X.680 8.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TagClass {
    /// UNIVERSAL.
    Universal,
    /// APPLICATION.
    Application,
    /// Context-specific.
    Context,
    /// PRIVATE.
    Private,
}

/// A tag and how it is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tag {
    /// Its class.
    pub class: TagClass,
    /// Its number.
    pub number: u32,
    /// Whether it wraps the type's own tag rather than replacing it.
    pub explicit: bool,
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = match self.class {
            TagClass::Universal => "UNIVERSAL ",
            TagClass::Application => "APPLICATION ",
            TagClass::Context => "",
            TagClass::Private => "PRIVATE ",
        };
        write!(f, "[{class}{}]", self.number)
    }
}

/// Puts `tag` outside `tags`.
fn apply(tag: Tag, tags: &mut Vec<Tag>) {
    match tags.first_mut() {
        Some(replaced) if !tag.explicit => *replaced = Tag { explicit: replaced.explicit, ..tag },
        _ => tags.insert(0, tag),
    }
}

impl Type {
    pub(crate) fn tag(&mut self, tag: Tag) {
        apply(tag, &mut self.tags);
    }
}

impl Kind {
    /// The number of its UNIVERSAL tag (X.680 8.4). A reference, a CHOICE and an open type have none.
    pub fn universal_tag(&self) -> Option<u32> {
        Some(match self {
            Self::Reference(_) | Self::Choice(_) | Self::Any | Self::Table(_) => return None,
            Self::Boolean => 1,
            Self::Integer(_) => 2,
            Self::BitString(_) | Self::Containing { bits: true, .. } => 3,
            Self::OctetString | Self::Containing { bits: false, .. } => 4,
            Self::Null => 5,
            Self::Oid => 6,
            Self::Real => 9,
            Self::Enumerated(_) => 10,
            Self::String(StringKind::Utf8) => 12,
            Self::RelativeOid => 13,
            Self::Sequence(_) | Self::List { set: false, .. } => 16,
            Self::Set(_) | Self::List { set: true, .. } => 17,
            Self::String(StringKind::Numeric) => 18,
            Self::String(StringKind::Printable) => 19,
            Self::String(StringKind::Teletex) => 20,
            Self::String(StringKind::Videotex) => 21,
            Self::String(StringKind::Ia5) => 22,
            Self::UtcTime => 23,
            Self::GeneralizedTime => 24,
            Self::String(StringKind::Graphic) => 25,
            Self::String(StringKind::Visible) => 26,
            Self::String(StringKind::General) => 27,
            Self::String(StringKind::Universal) => 28,
            Self::String(StringKind::Bmp) => 30,
            Self::Time(ty) => *ty as u32,
            Self::String(StringKind::OidIri) => 35,
            Self::String(StringKind::RelativeOidIri) => 36,
        })
    }
}

impl Model {
    /// The tags of `ty` in BER, outermost first. Each explicit one is a wrapper; the last, if it
    /// is not explicit, is the tag of the contents. An untagged CHOICE or open type has none.
    pub fn tags(&self, ty: &Type) -> Vec<Tag> {
        let own = |number| Tag { class: TagClass::Universal, number, explicit: false };
        let mut tags = Vec::from_iter(self.base(ty).universal_tag().map(own));
        let written: Vec<_> = self.layers(ty).flat_map(|layer| &layer.tags).collect();
        written.into_iter().rev().for_each(|&tag| apply(tag, &mut tags));
        tags
    }

    /// Whether `kind` is an untagged CHOICE or open type, which only an explicit tag can go on.
    pub fn is_untagged(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Reference(id) => self.tags(&self[*id].ty).is_empty(),
            _ => kind.universal_tag().is_none(),
        }
    }

    /// The tags that an encoding of `ty` can start with, in canonical order: one, or those of an
    /// untagged CHOICE's alternatives. `None` if it can start with any, as an open type can.
    pub fn first_tags(&self, ty: &Type) -> Option<Vec<Tag>> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![ty];
        while let Some(ty) = waiting.pop() {
            if let Some(&tag) = self.tags(ty).first() {
                found.push(tag);
                continue;
            }
            let choice = self.base(ty).members()?;
            if seen.insert(std::ptr::from_ref(choice)) {
                waiting.extend(choice.members.iter().map(|member| &member.ty));
            }
        }
        found.sort_by_key(|tag| (tag.class, tag.number));
        Some(found)
    }
}
