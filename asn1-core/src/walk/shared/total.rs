//! The walks of total types, which give a value whatever happens.
//!
//! Such a walk is one expression, so each member is read straight into its place. After a failure
//! it reads nothing: lists are empty, optional members absent, and a CHOICE takes one alternative
//! that needs no pointer. The call then drops that value, and reports the failure.
//!
//! The members of a total SEQUENCE come in the order of its table, so the steps count them, and a
//! call says no more than the member's constraints.

use super::choice::{self, Choosing, Ordered};
use super::place::{Code, constraints_of, needs_table};
use super::read::{self as steps, field};
use super::value::{gather, read};
use crate::codec::{Alternative, Decoder, Fail};
use crate::kept::{UnknownAdditions, UnknownAlternative};
use crate::spec::{Constraints, Members, Table, Tag};
use crate::walk::default::Fallback;
use crate::walk::sequence::{self, Reading};
use crate::walk::{Decode, Decoding, Described};

/// A SEQUENCE that is being read. Dropping it ends it.
pub struct Walk<'w, 'de, D: Decoder<'de>> {
    d: &'w mut D,
    r: Reading<'de, D>,
    /// The members that have been begun, and how many of them are optional.
    begun: u16,
    optionals: u16,
}

#[inline(always)]
pub fn sequence<'w, 'de, D: Decoder<'de>, T: Described<Decoding>>(
    d: &'w mut D,
    tag: Tag,
) -> Walk<'w, 'de, D> {
    let table = T::__TABLE;
    let (head, names) = (const { &{ T::__TABLE.head } }, super::place::names_of(table));
    start(d, tag, head, names, needs_table(D::RULES).then_some(table))
}

#[inline(never)]
fn start<'w, 'de, D: Decoder<'de>>(
    d: &'w mut D,
    tag: Tag,
    head: &crate::spec::Head,
    names: &'static str,
    table: Option<&'static Table>,
) -> Walk<'w, 'de, D> {
    Walk { r: steps::start_here(d, tag, *head, names, table), d, begun: 0, optionals: 0 }
}

impl<'de, D: Decoder<'de>> Walk<'_, 'de, D> {
    /// The code of the next member.
    #[inline(always)]
    fn count(&mut self, optional: bool) -> Code {
        let (index, added) = (self.begun, self.begun.checked_sub(self.r.place.sketch.0.roots));
        let code = Code::of(index, added.unwrap_or(self.optionals), optional, added.is_some());
        self.begun += 1;
        self.optionals += u16::from(optional);
        code
    }

    #[inline(never)]
    fn enter(&mut self, optional: bool) -> bool {
        let code = self.count(optional);
        steps::enter(self.d, &mut self.r, code)
    }

    /// With a copy of the step for the root, in which the rules' work for additions folds away.
    #[inline(never)]
    fn enter_optional(&mut self) -> bool {
        if needs_table(D::RULES) || self.begun >= self.r.place.sketch.0.roots {
            return self.enter(true);
        }
        let code = self.count(true);
        steps::enter_here(self.d, &mut self.r, code)
    }

    /// Rules without tags have nothing before or after a required member of the root.
    #[inline(never)]
    fn enter_required(&mut self) -> &mut D {
        if needs_table(D::RULES) {
            self.enter(false);
        } else {
            if !self.d.context().has_failed() {
                self.r.place.sketch.1 = Code::of(self.begun, 0, false, false);
            }
            self.begun += 1;
        }
        self.d
    }
}

impl<'de, D: Decoder<'de>> Drop for Walk<'_, 'de, D> {
    #[inline(never)]
    fn drop(&mut self) {
        if self.begun < self.r.place.sketch.0.len {
            let code = self.count(true);
            steps::skip_rest(self.d, &mut self.r, code);
        }
        let _ = steps::end(self.d, &mut self.r);
    }
}

#[inline(always)]
pub fn member<'de, D: Decoder<'de>, T: Decode<'de>>(
    w: &mut Walk<'_, 'de, D>,
    table: &Table,
    index: usize,
) -> T {
    let c = constraints_of(D::RULES, table, index);
    // Most constructed types are used once, and a function for that use would only add to it.
    if const { !needs_table(D::RULES) && !T::__TRAITS.optional && !T::__TABLES.is_empty() } {
        T::__gather(w.enter_required(), Tag::NONE, c)
    } else {
        next(w, c)
    }
}

#[inline(never)]
fn next<'de, D: Decoder<'de>, T: Decode<'de>>(
    w: &mut Walk<'_, 'de, D>,
    c: &'static Constraints<'static>,
) -> T {
    if const { !T::__TRAITS.optional } {
        w.enter_required();
    } else if !w.enter_optional() {
        return T::__assemble(w.d, Tag::NONE);
    }
    gather(w.d, field(&w.r, c))
}

#[inline(always)]
pub fn defaulted<'de, D: Decoder<'de>, T: Decode<'de>>(
    w: &mut Walk<'_, 'de, D>,
    table: &Table,
    index: usize,
    default: impl Fallback<T>,
) -> T {
    w.count(true);
    let value = sequence::read_defaulted(w.d, &mut w.r, table, index, default);
    value.unwrap_or_else(|Fail| abandon(w))
}

#[inline(always)]
pub fn group<'de, D: Decoder<'de>, G: Decode<'de>>(
    w: &mut Walk<'_, 'de, D>,
    table: &Table,
    index: usize,
) -> Option<G> {
    w.count(true);
    sequence::read_group(w.d, &mut w.r, table, index).unwrap_or_else(|Fail| abandon(w))
}

/// Gives up after a step that has named its member itself.
#[inline(always)]
fn abandon<'de, D: Decoder<'de>, T: Decode<'de>>(w: &mut Walk<'_, 'de, D>) -> T {
    w.r.frame = None;
    T::__assemble(w.d, Tag::NONE)
}

#[inline(never)]
pub fn rest<'de, D: Decoder<'de>, S: Decode<'de>>(w: &mut Walk<'_, 'de, D>) -> UnknownAdditions<S> {
    let code = w.count(true);
    steps::read_rest(w.d, &mut w.r, code)
}

#[inline(always)]
pub fn choice<'w, 'de, D: Decoder<'de>, T: Described<Decoding>>(
    d: &'w mut D,
    keeps: bool,
) -> Choosing<'w, 'de, D> {
    choice::choose(d, const { &{ T::__TABLE.head } }, T::__TABLE, keeps)
}

/// Reads the alternative at `index` as the variant that `make` builds.
#[inline(always)]
pub fn variant<'de, D: Decoder<'de>, T: Decode<'de>, E: Decode<'de>>(
    s: &mut Choosing<'_, 'de, D>,
    index: usize,
    make: impl FnOnce(T) -> E,
) -> E {
    let field = E::__TABLE.entries[index].field;
    if const { T::__TOTAL } {
        make(gather(s.d, field))
    } else if let Ok(value) = read(s.d, field) {
        make(value)
    } else {
        E::__gather(s.d, Tag::NONE, Constraints::NONE)
    }
}

/// Reads the alternative at `index`, which is NULL, and gives `variant`.
#[inline(always)]
pub fn unit<'de, D: Decoder<'de>, E: Decode<'de>>(
    s: &mut Choosing<'_, 'de, D>,
    index: usize,
    variant: E,
) -> E {
    if needs_table(D::RULES) {
        gather::<D, ()>(s.d, E::__TABLE.entries[index].field);
    }
    variant
}

/// Names the storage of what an `unknown` variant holds.
pub trait Kept {
    type Storage;
}

impl<S> Kept for UnknownAlternative<S> {
    type Storage = S;
}

#[inline(always)]
pub fn unknown<'de, D: Decoder<'de>, S: Decode<'de>, E: Decode<'de>>(
    s: &mut Choosing<'_, 'de, D>,
    make: impl FnOnce(UnknownAlternative<S>) -> E,
) -> E {
    make(if Ordered::serves(D::RULES, E::__TABLE.head) {
        keep(s, Ordered(&Table::EMPTY.head))
    } else {
        keep(s, E::__TABLE)
    })
}

#[inline(never)]
fn keep<'de, D: Decoder<'de>, S: Decode<'de>>(
    s: &mut Choosing<'_, 'de, D>,
    table: impl Members,
) -> UnknownAlternative<S> {
    if !s.d.context().has_failed()
        && let Ok(unknown) = crate::walk::choice::read_unknown(s.d, table)
    {
        return unknown;
    }
    let kept = Alternative { rules: D::RULES, index: 0 };
    UnknownAlternative { kept, bytes: S::__assemble(s.d, Tag::NONE) }
}
