//! The two typed strategies, and what a value is told about the place where it is used.

use core::borrow::BorrowMut;
use core::marker::PhantomData;

use crate::codec::{Call, RuleId};
use crate::spec::{Constraints, Field, Table, Tag};

/// How the members of one type are walked. Each constructed type chooses for its own members.
pub trait Strategy: Copy {
    /// Whether steps are calls to code that all types share.
    const COMPACT: bool;
    /// Whether every member is absent, and the back end is not asked.
    const LEFT_OUT: bool = false;
    /// Whether the walk never runs, and only has the compiler look for a `Secret`: see `impls::unwiped`.
    const SEARCHES: bool = false;
    /// Whether that search is in a call whose arena may get a copy of what is borrowed.
    const IN_ARENA: bool = false;
    /// Called before the first byte of a `Secret` moves.
    const ON_SECRET: fn(&Call) = Call::note_secret;

    /// The strategy of a search inside the derived type `T`.
    type Within<T: ?Sized>: Strategy;

    /// How a walk holds the back end's frame `F`. An inlined one only refers to it: back ends pass
    /// the frame's address to calls, and whatever is stored beside it would then no longer fold.
    type Held<'a, F: 'a>: BorrowMut<F>;

    fn hold<F: Default>(frame: &mut F) -> Self::Held<'_, F>;

    /// The same without a place to refer to, for a compact walk only.
    fn own<'a, F: 'a>(_frame: F) -> Self::Held<'a, F> {
        unreachable!()
    }
}

/// What a walk by `M` calls at a value that may be a secret. An `if` there would name `ON_SECRET`
/// for every value.
pub(super) const fn on_value<M: Strategy>(is_secret: bool) -> fn(&Call) {
    #[inline(always)]
    fn nothing(_: &Call) {}
    if is_secret { M::ON_SECRET } else { nothing }
}

/// Each step is inlined, and its constants fold.
#[derive(Clone, Copy)]
pub struct Inlined;

/// Each step is a call. This is what `Compact` gives the types that are not `hot`.
#[derive(Clone, Copy)]
pub struct Compact;

/// Makes the additions of a flattened struct absent.
#[derive(Clone, Copy)]
pub(super) struct LeftOut;

impl Strategy for LeftOut {
    const COMPACT: bool = false;
    const LEFT_OUT: bool = true;
    type Within<T: ?Sized> = Self;
    type Held<'a, F: 'a> = &'a mut F;

    fn hold<F: Default>(frame: &mut F) -> &mut F {
        frame
    }
}

impl Strategy for Inlined {
    const COMPACT: bool = false;
    type Within<T: ?Sized> = Self;
    type Held<'a, F: 'a> = &'a mut F;

    #[inline(always)]
    fn hold<F: Default>(frame: &mut F) -> &mut F {
        frame
    }
}

impl Strategy for Compact {
    const COMPACT: bool = true;
    type Within<T: ?Sized> = Self;
    type Held<'a, F: 'a> = F;

    fn hold<F: Default>(frame: &mut F) -> F {
        core::mem::take(frame)
    }

    fn own<'a, F: 'a>(frame: F) -> Self::Held<'a, F> {
        frame
    }
}

/// Whether the rules tell members apart by tags or names, and so need a type's whole table.
pub(super) const fn needs_table(rules: RuleId) -> bool {
    matches!(rules.family(), RuleId::Ber) || rules.is_text()
}

/// `table` as a back end for `rules` is given it.
pub(super) const fn table_for(table: &Table, rules: RuleId) -> Table {
    table.for_back_end(rules.is_text(), needs_table(rules))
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
