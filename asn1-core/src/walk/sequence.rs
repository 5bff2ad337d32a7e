//! A SEQUENCE or SET: the table `TABLE` of the type `O`, with its fields as a tuple.

use super::compact::{Cursor, names_of};
use super::fields::{At, Fields, FieldsMut, KeptAdditions, NewFields};
use super::reading::Reading;
use super::side::{Decoding, Side};
use super::strategy::{Strategy, needs_table, table_for};
use super::traits::Described;
use super::value::wraps;
use super::writing::Writing;
use crate::codec::{Decoder, Encoder, Fail, Presence, RuleId, Step};
use crate::spec::{Table, Tag};

/// Unknown additions that are all absent are dropped in another family of rules. They hold only a
/// count of presence bits, so no data is lost.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn sendable<E: Encoder>(unknown: KeptAdditions<'_>) -> KeptAdditions<'_> {
    unknown.filter(|(kept, bytes)| !bytes.is_empty() || kept.rules.family() == E::RULES.family())
}

/// The table of a cursor: an empty one where the steps are `compact` and `rules` can do without.
const fn for_cursor(table: &Table, rules: RuleId, compact: bool) -> Table {
    if compact && !needs_table(rules) { Table::EMPTY } else { table_for(table, rules) }
}

/// The table that the steps are given: an empty one where they can do without.
pub(super) const fn for_steps(table: &'static Table, needed: bool) -> &'static Table {
    if needed { table } else { &Table::EMPTY }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write<S, O, const TABLE: usize, const N: usize, E, M, F>(
    fields: &F,
    e: &mut E,
    tag: Tag,
) -> Step
where
    S: Side,
    O: Described<S> + ?Sized,
    E: Encoder,
    M: Strategy,
    F: Fields<S>,
{
    let table = const { &O::__TABLES[TABLE] };
    let (mut words, mut unknown) = ([0; N], None);
    fields.mark(At::start(table), &mut words, &mut unknown);
    let marked = Presence { words: &words, unknown: sendable::<E>(unknown) };
    let unused = const { M::COMPACT && wraps(E::RULES) } && !F::MARKED;
    let presence = if unused { &Presence { words: &[], unknown: None } } else { &marked };
    let needed = const { &for_cursor(&O::__TABLES[TABLE], E::RULES, M::COMPACT) };
    let mut frame;
    let mut w = if M::COMPACT {
        // The head has a constant of its own, so that the table can be left out of the program.
        let head = const { &{ O::__TABLES[TABLE].head } };
        Writing::<E, M>::begin_compact(e, tag, head, names_of(table), needed, presence)
    } else {
        let cursor = Cursor::new(&table.head, table.names, needed);
        frame = Writing::<E, M>::open(e, tag, &cursor, presence)?;
        Writing::new(e, M::hold(&mut frame), cursor, presence)
    };
    let completed = write_members::<S, O, TABLE, E, M>(fields, &mut w);
    if M::COMPACT { w.end_compact() } else { w.end(completed) }
}

/// Writes the members in the order of the rules.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn write_members<
    S: Side,
    O: Described<S> + ?Sized,
    const TABLE: usize,
    E: Encoder,
    M: Strategy,
>(
    fields: &impl Fields<S>,
    w: &mut Writing<'_, E, M>,
) -> bool {
    let table = const { &O::__TABLES[TABLE] };
    if const { O::__TABLES[TABLE].is_in_order(E::DECLARATION_ORDER) } {
        return fields.write::<E, M, true>(At::start(table), w);
    }
    // Not `all`: where its closure stays a call, as at `-Oz`, the cursor's table does not fold.
    for position in 0..table.entries.len() {
        w.cursor.next = table.step(position, E::DECLARATION_ORDER) as u16;
        if !fields.write::<E, M, false>(At::start(table), w) {
            return false;
        }
    }
    true
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill<'de, O, const TABLE: usize, const N: usize, D, M>(
    fields: &mut impl FieldsMut<'de>,
    d: &mut D,
    tag: Tag,
) -> Step
where
    O: Described<Decoding>,
    D: Decoder<'de>,
    M: Strategy,
{
    let table = const { &O::__TABLES[TABLE] };
    let needed = const { &for_cursor(&O::__TABLES[TABLE], D::RULES, M::COMPACT) };
    let mut frame;
    let mut r = if M::COMPACT {
        let head = const { &{ O::__TABLES[TABLE].head } };
        Reading::<D, M>::begin_compact(d, tag, head, names_of(table), needed)
    } else {
        let cursor = Cursor::new(&table.head, table.names, needed);
        frame = Reading::<D, M>::open(d, tag, &cursor)?;
        Reading::new(d, M::hold(&mut frame), cursor)
    };
    let completed = fill_members::<O, TABLE, N, D, M>(fields, &mut r);
    if M::COMPACT { r.end_compact() } else { r.end(completed) }
}

/// Reads the members in the order of the rules.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn fill_members<'de, O, const TABLE: usize, const N: usize, D, M>(
    fields: &mut impl FieldsMut<'de>,
    r: &mut Reading<'_, 'de, D, M>,
) -> bool
where
    O: Described<Decoding>,
    D: Decoder<'de>,
    M: Strategy,
{
    let (table, selected) = (const { &O::__TABLES[TABLE] }, &mut [0; N]);
    if const { D::ANY_ORDER } {
        return super::any_order::fill(fields, table, r, selected);
    } else if const { O::__TABLES[TABLE].is_in_order(D::DECLARATION_ORDER) } {
        return fields.fill::<D, M, true>(At::start(table), r, selected);
    }
    // Not `all`, as in `write_members`.
    for position in 0..table.entries.len() {
        r.cursor.next = table.step(position, D::DECLARATION_ORDER) as u16;
        if !fields.fill::<D, M, false>(At::start(table), r, selected) {
            return false;
        }
    }
    true
}

/// Reads the fields of a type that has no blank.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read<'de, O, const TABLE: usize, const N: usize, D, M, F>(
    d: &mut D,
    tag: Tag,
) -> Step<F>
where
    O: Described<Decoding>,
    D: Decoder<'de>,
    M: Strategy,
    F: NewFields<'de>,
{
    let mut pending = F::pending();
    fill::<O, TABLE, N, D, M>(&mut pending, d, tag)?;
    F::finish(pending).ok_or(Fail)
}
