//! A type with its tags, and the tags that make one type of another.

use alloc::{format, string::String, vec::Vec};

use crate::dynamic::tables::{Body, Tables, Use};
use crate::spec::Tag;

/// A node with all its tags, outermost first. The last is that of the contents, or none.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Tagged {
    pub tags: Vec<Tag>,
    pub node: u32,
}

impl Tagged {
    pub fn new(t: &Tables, mut place: Use) -> Self {
        let mut tags = Vec::new();
        loop {
            tags.extend(Some(place.outer).filter(|outer| !outer.is_none()));
            match t.node(&place).body {
                Body::Wrapped(inner) => place = inner,
                _ => break,
            }
        }
        tags.push(place.tag);
        Self { tags, node: place.node }
    }

    /// `node` as it is without any tag put on it.
    pub fn bare(t: &Tables, node: u32) -> Self {
        Self { tags: alloc::vec![t.universal_tag(node)], node }
    }

    /// The tags that make `base` this type: the explicit ones, and one that replaces its first.
    pub fn over(&self, base: &Self) -> Option<Tagging<'_>> {
        let (explicit, rest) =
            self.tags.split_at_checked(self.tags.len().checked_sub(base.tags.len())?)?;
        let implicit = rest.first().copied().filter(|first| Some(first) != base.tags.first());
        (self.node == base.node && rest.get(1..) == base.tags.get(1..)).then_some(Tagging {
            explicit,
            implicit,
            untagged: base.tags == [Tag::NONE],
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tagging<'a> {
    explicit: &'a [Tag],
    implicit: Option<Tag>,
    /// Whether these go on an untagged CHOICE or open type.
    untagged: bool,
}

impl Tagging<'_> {
    /// Whether an automatic tag can stand for all of these (X.680 31.2.7).
    pub fn is_automatic(self) -> bool {
        self.explicit.len() == usize::from(self.untagged)
    }

    pub fn is_empty(self) -> bool {
        self.explicit.is_empty() && self.implicit.is_none()
    }

    /// For a module in which tags are implicit.
    pub fn text(self) -> String {
        let explicit = self.explicit.iter().map(|tag| bracketed(*tag) + " EXPLICIT ");
        explicit.chain(self.implicit.map(|tag| bracketed(tag) + " ")).collect()
    }
}

fn bracketed(tag: Tag) -> String {
    match tag.class() {
        0 => format!("[UNIVERSAL {}]", tag.number()),
        _ => format!("{tag}"),
    }
}
