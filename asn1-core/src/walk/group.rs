//! An extension group: an `Option` of a struct whose members are sent as its parent's own.

use core::borrow::BorrowMut;
use core::mem::take;

use super::compact::{Cursor, names_of, with_members};
use super::compare;
use super::fields::{At, Fields, FieldsMut, KeptAdditions, NewFields};
use super::member::{Destination, MemberKind};
use super::reading::Reading;
use super::sequence::{self, for_steps};
use super::side::{Decoding, Side};
use super::strategy::{Strategy, needs_table};
use super::traits::{Builder, Decode, Described, Visitor, VisitorMut};
use super::writing::Writing;
use crate::codec::{Decoder, Encoder, Fail, Presence, Step};
use crate::spec::{Constraints, Inspector, Members, Table, View};

pub struct Group<T = ()>(pub T);

/// The cursor at the start of the members of `table`.
#[inline(always)]
fn start_of(table: &'static Table, needed: bool) -> Cursor {
    Cursor::new(&table.head, names_of(table), for_steps(table, needed))
}

/// Tells whether a group has anything to send (X.691 19.9).
struct HasMembers;

impl Visitor for HasMembers {
    type Output = bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) -> bool {
        if const { O::__TABLE.head.optionals < O::__TABLE.head.roots } {
            return true;
        }
        let mut words = [0; N];
        fields.mark(At::start(O::__TABLE), &mut words, &mut None);
        words != [0; N]
    }
}

impl<E: Encoder, M: Strategy> Visitor for &mut Writing<'_, E, M> {
    type Output = Step;

    /// Writes the members of the group that has just begun.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        fields: impl Fields<S>,
    ) -> Step {
        let mut words = [0; N];
        fields.mark(At::start(O::__TABLE), &mut words, &mut None);
        let presence = Presence { words: &words, unknown: None };
        let member = with_members!(self.cursor, E::RULES, M, |table, at| table.member(at));
        let frame =
            &mut self.e.begin_group(self.frame.borrow_mut(), member, O::__TABLE, &presence)?;
        let cursor = start_of(O::__TABLE, const { !M::COMPACT || needs_table(E::RULES) });
        let mut inner = Writing::<E, M>::new(self.e, M::hold(frame), cursor, &presence);
        let completed = sequence::write_members::<S, O, TABLE, E, M>(&fields, &mut inner);
        inner.end_members(completed)?;
        inner.e.end_group(self.frame.borrow_mut(), take(inner.frame.borrow_mut()));
        Ok(())
    }
}

impl<S: Side, G: Described<S>> Fields<S> for Group<&Option<G>> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], _: &mut KeptAdditions<'a>) {
        at.mark(words, matches!(self.0, Some(group) if group.__fields(HasMembers)));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        if !M::COMPACT {
            w.cursor.index = at.index as u16;
        }
        // X.693 9.5: members that equal their DEFAULTs are sent too.
        let present =
            if const { E::RULES.sends_defaults() } { Some(self.0.is_some()) } else { None };
        let written = match (w.begin_member::<true>(present), self.0) {
            (Ok(true), Some(group)) => {
                group.__validate(w.e.call(), w.e.position()).is_ok()
                    && group.__fields(&mut *w).is_ok()
                    && w.end_member::<true>().is_ok()
            }
            _ => true,
        };
        written || M::COMPACT
    }

    fn inspect(&self, at: At, _: usize, then: Inspector<'_>) -> bool {
        match self.0 {
            Some(group) if group.__fields(HasMembers) => {
                compare::inspect::<S, G>(group, at.constraints(), then)
            }
            _ => then(View::Absent, Constraints::NONE),
        }
    }
}

impl<'de, D: Decoder<'de>, M: Strategy> VisitorMut<'de> for &mut Reading<'_, 'de, D, M> {
    type Output = Step;

    /// Reads the members of a group, of which `self` has the frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<O: Described<Decoding>, const TABLE: usize, const N: usize>(
        self,
        _: usize,
        mut fields: impl FieldsMut<'de>,
    ) -> Step {
        let completed = sequence::fill_members::<O, TABLE, N, D, M>(&mut fields, self);
        self.end_members(completed)
    }
}

impl<'de, G: Decode<'de>, D: Decoder<'de>, M: Strategy> Builder<'de, G>
    for &mut Reading<'_, 'de, D, M>
{
    type Output = Step<G>;

    /// The same for a group that has no blank.
    #[inline]
    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        self,
        _: usize,
        make: impl FnOnce(F) -> G,
    ) -> Step<G> {
        let mut pending = F::pending();
        let completed = sequence::fill_members::<G, TABLE, N, D, M>(&mut pending, self);
        self.end_members(completed)?;
        F::finish(pending).map(make).ok_or(Fail)
    }
}

impl<'de, G: Decode<'de>> MemberKind<'de, Option<G>> for Group {
    #[inline(always)]
    fn blank() -> Option<G> {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<Option<G>>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        _: &'static Constraints<'static>,
    ) -> Step {
        if !P::FILLED {
            place.set(None);
        }
        let Some(group) = place.get() else { return Ok(()) };
        if !r.begin_member::<true>()? {
            return group.__fill_absent(r.d);
        }
        let member = with_members!(r.cursor, D::RULES, M, |table, at| table.member(at));
        match r.d.begin_group(r.frame.borrow_mut(), member, G::__TABLE)? {
            Some(mut frame) => {
                let cursor = start_of(G::__TABLE, const { !M::COMPACT || needs_table(D::RULES) });
                let mut inner = Reading::<D, M>::new(r.d, M::hold(&mut frame), cursor);
                fill(group, &mut inner)?;
                inner.d.end_group(r.frame.borrow_mut(), take(inner.frame.borrow_mut()));
            }
            None => group.__fill_absent(r.d)?,
        }
        r.end_member::<true>()
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill<'de, G: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    slot: &mut Option<G>,
    r: &mut Reading<'_, 'de, D, M>,
) -> Step {
    let at = r.d.position();
    if const { G::__BLANK.is_none() } && slot.is_none() {
        *slot = Some(G::__build(&mut *r)?);
    } else {
        super::value::some_or_blank(slot).__fields_mut(&mut *r)?;
    }
    slot.as_ref().map_or(Ok(()), |group| group.__validate(r.d.context(), at))
}
