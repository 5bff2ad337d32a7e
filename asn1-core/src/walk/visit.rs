//! The two passes over the fields of a struct that is encoded: to see which are present, and to
//! write them. One derived function serves both, which halves what the compiler must check.

use super::default::Fallback;
use super::open::{Keyed, Matches};
use super::order::Order;
use super::sequence::{self, Kept, Writing};
use super::{Encode, Encoding, octets_of};
use crate::codec::{Encoder, Presence, Step};
use crate::kept::UnknownAdditions;
use crate::spec::{Role, Table};

/// A pass. Each method takes a member's table and index, and says whether to go on.
pub trait Visit<'v>: Order {
    fn member<T: Encode + ?Sized>(&mut self, table: &Table, index: usize, value: &T) -> bool;

    /// A member with a DEFAULT, which is sent if it `differs`.
    fn sent_if<T: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        value: &T,
        differs: impl FnOnce() -> bool,
    ) -> bool;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defaulted<T: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        value: &T,
        default: impl Fallback<T>,
    ) -> bool {
        let c = table.entries[index].field.constraints;
        self.sent_if(
            table,
            index,
            value,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || !default.equals::<Encoding>(value, c),
        )
    }

    fn group<G: Encode>(&mut self, table: &Table, index: usize, group: &Option<G>) -> bool;

    /// The place of the unknown additions, in a type that keeps them.
    fn unknown<S: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        kept: &'v UnknownAdditions<S>,
    ) -> bool;

    /// The same in a type that does not.
    fn rest(&mut self, table: &Table, index: usize) -> bool;

    /// Lets `key` select the variant of the open type in the next member, a `T`.
    fn select<T: Keyed<Encoding, K> + ?Sized, K>(
        &mut self,
        key: &(impl Matches<K> + ?Sized),
    ) -> bool;
}

/// Sets the presence bits, and finds the unknown additions.
pub struct Mark<'w, 'v> {
    words: &'w mut [u64],
    kept: Kept<'v>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mark<'v>(words: &mut [u64], visit: impl FnOnce(&mut Mark<'_, 'v>) -> bool) -> Kept<'v> {
    let mut mark = Mark { words, kept: None };
    visit(&mut mark);
    mark.kept
}

impl Mark<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set(&mut self, table: &Table, index: usize, present: bool) -> bool {
        let member = table.entries[index].member;
        if member.optional && member.role != Role::Phantom {
            Presence::set(self.words, Presence::place(table.head, member), present);
        }
        true
    }
}

impl Order for Mark<'_, '_> {
    const TEXTUAL: bool = true;
    const COMPACT: bool = false;
}

impl<'v> Visit<'v> for Mark<'_, 'v> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<T: Encode + ?Sized>(&mut self, table: &Table, index: usize, value: &T) -> bool {
        !T::__TRAITS.optional || self.set(table, index, value.__is_present())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sent_if<T: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        _: &T,
        differs: impl FnOnce() -> bool,
    ) -> bool {
        self.set(table, index, differs())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn group<G: Encode>(&mut self, table: &Table, index: usize, group: &Option<G>) -> bool {
        self.set(table, index, sequence::group_is_present(group))
    }

    #[inline(always)]
    fn unknown<S: Encode>(
        &mut self,
        _: &Table,
        _: usize,
        unknown: &'v UnknownAdditions<S>,
    ) -> bool {
        self.kept = unknown.kept.as_ref().map(|(additions, bytes)| (*additions, octets_of(bytes)));
        // Absent additions take no storage, but `max_encoded_len` counts on it for their bits.
        if let Some(capacity) = const { super::layout::of::<S>().capacity() } {
            self.kept.take_if(|(kept, _)| usize::from(kept.count).div_ceil(8) > capacity);
        }
        true
    }

    #[inline(always)]
    fn rest(&mut self, _: &Table, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn select<T: Keyed<Encoding, K> + ?Sized, K>(
        &mut self,
        _: &(impl Matches<K> + ?Sized),
    ) -> bool {
        true
    }
}

/// Writes the members.
pub struct Write<'a, 'p, E: Encoder> {
    e: &'a mut E,
    w: &'a mut Writing<'p, E>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<'p, E: Encoder>(
    e: &mut E,
    w: &mut Writing<'p, E>,
    visit: impl FnOnce(&mut Write<'_, 'p, E>) -> bool,
) -> Step {
    super::step(visit(&mut Write { e, w }))
}

impl<E: Encoder> Order for Write<'_, '_, E> {
    const TEXTUAL: bool = E::TEXTUAL;
    const COMPACT: bool = E::COMPACT;
}

impl<'v, E: Encoder> Visit<'v> for Write<'_, '_, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<T: Encode + ?Sized>(&mut self, table: &Table, index: usize, value: &T) -> bool {
        sequence::write_member(self.e, self.w, table, index, value).is_ok()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sent_if<T: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        value: &T,
        _: impl FnOnce() -> bool,
    ) -> bool {
        !self.w.presence.get(Presence::place(table.head, table.entries[index].member))
            || self.member(table, index, value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn group<G: Encode>(&mut self, table: &Table, index: usize, group: &Option<G>) -> bool {
        sequence::write_group(self.e, self.w, table, index, group).is_ok()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unknown<S: Encode>(
        &mut self,
        table: &Table,
        index: usize,
        _: &'v UnknownAdditions<S>,
    ) -> bool {
        self.rest(table, index)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rest(&mut self, table: &Table, index: usize) -> bool {
        sequence::write_rest(self.e, self.w, table, index).is_ok()
    }

    #[inline(always)]
    fn select<T: Keyed<Encoding, K> + ?Sized, K>(
        &mut self,
        key: &(impl Matches<K> + ?Sized),
    ) -> bool {
        self.e.call().selected.set(T::__select(key));
        true
    }
}
