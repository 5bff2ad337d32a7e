//! Offers the back end a list of numbers or BOOLEANs as [runs](crate::codec::run) of words.
//!
//! [`writer`] and [`reader`] are constant function pointers, so that the compiler goes through none
//! of this for other lists.

use super::list::{self, ListReader};
use super::side::{Decoding, Side};
use super::strategy::{Strategy, Usage, needs_table};
use super::traits::{Decode, Described, Visitor, VisitorMut};
use super::value;
use crate::codec::{Context, Decoder, Encoder, RuleId, Step};
use crate::short::PAYS;
use crate::spec::{Constraints, Kind, Structure};

/// Whether `T` may be a word: a Rust integer, a `bool`, or a named type that only holds one.
const fn may_be_word<S: Side, T: Described<S> + ?Sized>() -> bool {
    let c = T::__SHAPE.field.constraints;
    let is_named = T::__STRUCTURE.is_derived() && T::__TABLES.is_empty() && !T::__VALIDATED;
    matches!((c.kind, c.width), (Kind::Boolean, _) | (Kind::Integer, 1..=64))
        && (is_named || matches!(T::__STRUCTURE, Structure::Word | Structure::Boolean))
}

/// Whether a list of `T` has runs. Compact code has only the general loop.
pub const fn applies<S: Side, T: Described<S>, M: Strategy>(rules: RuleId, compact: bool) -> bool {
    PAYS && !(compact || M::COMPACT || needs_table(rules)) && may_be_word::<S, T>()
}

/// The fewest elements that are worth a run. Code for `u8` is out of line, as most collections of
/// them are strings.
const fn least<S: Side, T: Described<S>>() -> usize {
    if T::__FLAGS.octet { 64 } else { 8 }
}

/// Whether a list of `len` has at least `least` elements. For a short type this is constant.
#[inline(always)]
fn is_long(c: &Constraints<'_>, len: usize, least: usize) -> bool {
    c.min.saturating_add(c.span) >= least as u64 && len >= least
}

struct GetWord;

impl Visitor for GetWord {
    type Output = Option<u64>;

    #[inline(always)]
    fn variant(self, _: usize) -> Option<u64> {
        None
    }

    #[inline(always)]
    fn value<S: Side, T: Described<S> + ?Sized>(self, _: usize, value: &T) -> Option<u64> {
        value.__word()
    }
}

/// The word of a named type.
#[inline(always)]
pub(super) fn word<S: Side, T: Described<S> + ?Sized>(value: &T) -> Option<u64> {
    if const { may_be_word::<S, T>() } { value.__fields(GetWord) } else { None }
}

struct SetWord(u64);

impl<'de> VisitorMut<'de> for SetWord {
    type Output = bool;

    #[inline(always)]
    fn variant(self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn value<T: Decode<'de>>(self, _: usize, value: &mut T) -> bool {
        value.__set_word(self.0)
    }
}

/// Sets the word of a named type.
#[inline(always)]
pub(super) fn set_word<'de, T: Decode<'de>>(value: &mut T, word: u64) -> bool {
    (const { may_be_word::<Decoding, T>() && !T::__REBUILT }) && value.__fields_mut(SetWord(word))
}

type Writer<T, E, M> = fn(&mut E, Usage<'_, M>, &[T]) -> Step;

/// What writes a list for which runs apply.
pub const fn writer<S: Side, T: Described<S>, E: Encoder, M: Strategy>() -> Writer<T, E, M> {
    if applies::<S, T, M>(E::RULES, E::COMPACT) { write::<S, T, E, M> } else { |_, _, _| Ok(()) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<S: Side, T: Described<S>, E: Encoder, M: Strategy>(
    e: &mut E,
    u: Usage<'_, M>,
    items: &[T],
) -> Step {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn runs<S: Side, T: Described<S>, E: Encoder>(
        e: &mut E,
        list: &mut E::List,
        c: &Constraints<'_>,
        items: &[T],
    ) -> usize {
        let element = list::element::<S, T>(c).constraints;
        e.write_runs(list, c, element, items, |item| item.__word().unwrap_or(0))
    }
    #[inline(never)]
    fn octet_runs<S: Side, T: Described<S>, E: Encoder>(
        e: &mut E,
        list: &mut E::List,
        c: &Constraints<'_>,
        items: &[T],
    ) -> usize {
        runs(e, list, c, items)
    }
    let runs = const { if T::__FLAGS.octet { octet_runs::<S, T, E> } else { runs::<S, T, E> } };
    let field = list::element::<S, T>(u.c);
    let mut list = list::begin_writing(e, u, items.len())?;
    let has_runs = is_long(u.c, items.len(), least::<S, T>()) && items[0].__word().is_some();
    let first = if has_runs { runs(e, &mut list, u.c, items) } else { 0 };
    loop {
        for (index, item) in (first..).zip(items.get(first..).unwrap_or(&[])) {
            e.next_element(&mut list, u.c);
            if value::write_field::<S, T, E, M>(item, e, field).is_err() {
                return Err(e.call().add_index_to_error_path(index));
            }
        }
        if !e.repeats_list(&mut list) {
            list::end_writing::<E, M>(e, list, u.c);
            return Ok(());
        }
    }
}

/// A collection that runs are read into.
pub trait Room<T> {
    /// The `count` elements from `start` on, which are old ones or blanks and have been paid for.
    /// The collection is to be cut to the length of the list later.
    fn room(&mut self, start: usize, count: usize, cx: &Context<'_>) -> Option<&mut [T]>;
}

type Reader<D, L, M, C> = fn(&mut D, &mut ListReader<'_, L, M>, &mut C);

/// What reads the first elements of a list that has begun, as far as runs go.
pub const fn reader<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, C: Room<T> + ?Sized>()
-> Reader<D, D::List, M, C> {
    if reads::<T, D, M>() { read::<T, D, M, C> } else { |_, _, _| {} }
}

/// Whether [`reader`] does anything.
pub const fn reads<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>() -> bool {
    applies::<Decoding, T, M>(D::RULES, D::COMPACT) && T::__BLANK.is_some() && !T::__REBUILT
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, C: Room<T> + ?Sized>(
    d: &mut D,
    reader: &mut ListReader<'_, D::List, M>,
    items: &mut C,
) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn runs<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, C: Room<T> + ?Sized>(
        d: &mut D,
        reader: &mut ListReader<'_, D::List, M>,
        items: &mut C,
    ) -> Step {
        let element = list::element::<Decoding, T>(reader.c).constraints;
        loop {
            let (count, at) = (d.next_run(&mut reader.list, reader.c, element)?, reader.len);
            if count == 0 || !reader.pay_ahead(d.context(), count) {
                return Ok(());
            }
            let Some(room) = items.room(at, count, d.context()) else { return Ok(()) };
            let set = |item: &mut T, word| _ = item.__set_word(word);
            let done = d.read_run(&mut reader.list, element, room, set);
            reader.len += done;
            // Only PER has fragments, each of which is a run.
            if done < count || !const { D::RULES.counts_bits() } {
                return Ok(());
            }
        }
    }
    #[inline(never)]
    fn octet_runs<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, C: Room<T> + ?Sized>(
        d: &mut D,
        reader: &mut ListReader<'_, D::List, M>,
        items: &mut C,
    ) -> Step {
        runs(d, reader, items)
    }
    let runs =
        const { if T::__FLAGS.octet { octet_runs::<T, D, M, C> } else { runs::<T, D, M, C> } };
    let len = d.estimate(&reader.list, true).promised;
    if !reader.failed
        && is_long(reader.c, len, least::<Decoding, T>())
        && T::__blank().__set_word(0)
        && runs(d, reader, items).is_err()
    {
        // The fault is in a length, so no element is to be named.
        (reader.failed, reader.len) = (true, 0);
    }
}
