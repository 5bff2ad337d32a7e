//! The places at which types are written.

use crate::dynamic::tables::Part;

/// A type that lies deeper than this gets a name, which also bounds the recursion.
pub(super) const MAX_DEPTH: usize = 12;

/// Where a type is written.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// What to call the type if it needs a name.
    pub wish: &'a str,
    /// How many braces, and how many types, are around it.
    pub level: usize,
    pub depth: usize,
    /// The named type of which this is the whole definition.
    pub defines: Option<usize>,
    /// The named type that the notes give for it.
    pub hint: Option<usize>,
    /// What to write for an open type.
    pub open: Option<&'a str>,
}

impl<'a> Site<'a> {
    pub fn new(wish: &'a str, depth: usize) -> Self {
        Self { wish, level: 0, depth, defines: None, hint: None, open: None }
    }

    /// A place in which a type with members is not written out.
    pub fn narrow(wish: &'a str) -> Self {
        Self::new(wish, MAX_DEPTH)
    }
}

/// One line of a SEQUENCE, SET or CHOICE.
pub(super) struct Line<'s> {
    pub part: &'s Part,
    pub node: u32,
    pub slot: usize,
}
