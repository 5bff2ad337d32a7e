//! The two typed strategies, and what a value is told about the place where it is used.

use core::marker::PhantomData;

use crate::codec::RuleId;
use crate::spec::{Constraints, Field, Tag};

/// How the members of one type are walked. Each constructed type chooses for its own members.
pub trait Strategy: Copy {
    /// Whether steps are calls to code that all types share.
    const COMPACT: bool;
}

/// Each step is inlined, and its constants fold.
#[derive(Clone, Copy)]
pub struct Inlined;

/// Each step is a call. This is what `Compact` gives the types that are not `hot`.
#[derive(Clone, Copy)]
pub struct Compact;

impl Strategy for Inlined {
    const COMPACT: bool = false;
}

impl Strategy for Compact {
    const COMPACT: bool = true;
}

/// Whether the rules tell members apart by tags or names, and so need a type's whole table.
pub(super) const fn needs_table(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber | RuleId::Jer)
}

/// The tag and the constraints of one use of a type, and the strategy there.
#[derive(Clone, Copy)]
pub struct Usage<'a, M> {
    pub tag: Tag,
    pub c: &'a Constraints<'a>,
    strategy: PhantomData<M>,
}

impl<'a, M> Usage<'a, M> {
    #[inline(always)]
    pub const fn new(tag: Tag, c: &'a Constraints<'a>) -> Self {
        Self { tag, c, strategy: PhantomData }
    }

    /// The same as a field without an explicit tag.
    #[inline(always)]
    pub const fn field(self) -> Field<'a> {
        Field { outer: Tag::NONE, tag: self.tag, constraints: self.c }
    }
}
