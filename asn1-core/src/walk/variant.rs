//! What a struct, a named type or one variant of an enum holds: the visitors that write it, fill
//! it and build it. Whatever names a variant on the wire is left to `choice` and `open`.

use core::marker::PhantomData;

use super::compact::Outline;
use super::fields::{Fields, FieldsMut, NewFields};
use super::sequence;
use super::side::{Decoding, Side};
use super::strategy::{Strategy, Usage, needs_table, on_value};
use super::traits::{Builder, Decode, Described, Visitor, VisitorMut};
#[cfg(feature = "xer")]
use super::typed;
use super::value::{self, octets_of, read_explicit, write_explicit};
use crate::codec::{Alternative, Decoder, Encoder, RawContents, RuleId, Step};
use crate::kept::UnknownAlternative;
use crate::spec::{Entry, Field, Members, Table};

/// Finds the index of a value's variant.
pub(crate) struct Index;

impl Visitor for Index {
    type Output = usize;

    #[inline(always)]
    fn variant(self, index: usize) -> usize {
        index
    }
}

impl VisitorMut<'_> for Index {
    type Output = usize;

    #[inline(always)]
    fn variant(self, index: usize) -> usize {
        index
    }
}

/// Walks a variant with the back end `B`.
pub(super) struct Walk<'a, B, M> {
    back_end: &'a mut B,
    table: &'static Table,
    /// The variants' own fields, unless a compact step has looked up the right one.
    entries: &'static [Entry],
    /// The usage of a variant that has no entry.
    own: Usage<'a, M>,
}

impl<'a, B, M: Strategy> Walk<'a, B, M> {
    /// For a struct or a named type.
    #[inline(always)]
    pub(super) fn whole(back_end: &'a mut B, own: Usage<'a, M>) -> Self {
        Self { back_end, table: &Table::EMPTY, entries: &[], own }
    }

    /// For an enum.
    #[inline(always)]
    pub(super) fn among(
        back_end: &'a mut B,
        table: &'static Table,
        looked_up: bool,
        own: Usage<'a, M>,
    ) -> Self {
        Self { back_end, table, entries: if looked_up { &[] } else { table.entries }, own }
    }

    #[inline(always)]
    fn field(&self, index: usize) -> Field<'a> {
        if index < self.entries.len() { self.entries[index].field() } else { self.own.field() }
    }
}

impl<E: Encoder, M: Strategy> Visitor for Walk<'_, E, M> {
    type Output = Step;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<S: Side, T: Described<S> + ?Sized>(self, index: usize, value: &T) -> Step {
        let field = self.field(index);
        value::write_field::<S, T, E, M>(value, self.back_end, field)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        index: usize,
        fields: impl Fields<S>,
    ) -> Step {
        let (Field { outer, tag, .. }, e) = (self.field(index), self.back_end);
        if const { TABLE == 0 } {
            return sequence::write::<S, O, TABLE, N, E, M, _>(&fields, e, tag);
        }
        #[cfg(feature = "xer")]
        if const { E::RULES.is_xml() } {
            let write = |e: &mut E| sequence::write::<S, O, TABLE, N, E, M, _>(&fields, e, tag);
            return typed::writing(
                e,
                const { typed::of_fields(&O::__TABLES[TABLE]) },
                false,
                write,
            );
        }
        write_explicit!(e: E, M, outer, sequence::write::<S, O, TABLE, N, E, M, _>(&fields, e, tag))
    }

    #[inline(always)]
    fn unknown<S: Side, B: Described<S>>(self, _: usize, unknown: &UnknownAlternative<B>) -> Step {
        #[cold]
        #[inline(never)]
        fn write<S: Side, B: Described<S>>(
            e: &mut impl Encoder,
            table: impl Members,
            unknown: &UnknownAlternative<B>,
        ) -> Step {
            e.unknown_alternative(table, unknown.kept, octets_of::<S>(&unknown.bytes))
        }
        (const { on_value::<M>(B::__SHAPE.secret) })(self.back_end.call());
        if Outline::serves(E::RULES, self.table.head) {
            write(self.back_end, Outline::new(self.table.head), unknown)
        } else {
            write(self.back_end, self.table, unknown)
        }
    }
}

impl<'de, D: Decoder<'de>, M: Strategy> VisitorMut<'de> for Walk<'_, D, M> {
    type Output = Step;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<T: Decode<'de>>(self, index: usize, value: &mut T) -> Step {
        let field = self.field(index);
        value::fill_field::<T, D, M>(value, self.back_end, field)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<O: Described<Decoding>, const TABLE: usize, const N: usize>(
        self,
        index: usize,
        mut fields: impl FieldsMut<'de>,
    ) -> Step {
        let (Field { outer, tag, .. }, d) = (self.field(index), self.back_end);
        if const { TABLE == 0 } {
            return sequence::fill::<O, TABLE, N, D, M>(&mut fields, d, tag);
        }
        #[cfg(feature = "xer")]
        if const { D::RULES.is_xml() } {
            let fill = |d: &mut D| sequence::fill::<O, TABLE, N, D, M>(&mut fields, d, tag);
            return typed::reading(d, const { typed::of_fields(&O::__TABLES[TABLE]) }, false, fill);
        }
        read_explicit!(d: D, M, outer, sequence::fill::<O, TABLE, N, D, M>(&mut fields, d, tag))
    }

    #[inline(always)]
    fn unknown<B: Decode<'de>>(self, _: usize, unknown: &mut UnknownAlternative<B>) -> Step {
        #[cold]
        #[inline(never)]
        fn fill<'de, B: Decode<'de>>(
            unknown: &mut UnknownAlternative<B>,
            d: &mut impl Decoder<'de>,
            table: &Table,
        ) -> Step {
            d.unknown_alternative(table, |found: RawContents<'de, '_>, kept| {
                unknown.bytes.__store(found).map(|()| unknown.kept = kept)
            })
        }
        (const { on_value::<M>(B::__SHAPE.secret) })(self.back_end.context());
        fill(unknown, self.back_end, sequence::for_steps(self.table, needs_table(D::RULES)))
    }
}

/// Builds the variant `index` as a blank.
pub(super) struct Blank(pub usize);

/// A blank that no rules can write.
#[inline]
pub fn blank_alternative<'de, B: Decode<'de>>() -> UnknownAlternative<B> {
    UnknownAlternative { kept: Alternative { rules: RuleId::Torn, index: 0 }, bytes: B::__blank() }
}

impl<'de, V: Decode<'de>> Builder<'de, V> for Blank {
    type Output = V;

    #[inline(always)]
    fn index(&self) -> usize {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<T: Decode<'de>>(self, _: usize, make: impl FnOnce(T) -> V) -> V {
        make(T::__blank())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        self,
        _: usize,
        make: impl FnOnce(F) -> V,
    ) -> V {
        make(F::blank())
    }
}

/// Builds the variant `index` from the input. With `BLANKS`, a variant that has a blank is only
/// given that, and `unread` is set.
pub(super) struct Build<'a, 'w, D, M, V, const BLANKS: bool> {
    walk: Walk<'w, D, M>,
    index: usize,
    unread: &'a mut bool,
    built: PhantomData<V>,
}

impl<'a, 'w, D, M, V, const BLANKS: bool> Build<'a, 'w, D, M, V, BLANKS> {
    #[inline(always)]
    pub(super) fn new(walk: Walk<'w, D, M>, index: usize, unread: &'a mut bool) -> Self {
        Self { walk, index, unread, built: PhantomData }
    }
}

impl<'de, D: Decoder<'de>, M: Strategy, V: Decode<'de>, const BLANKS: bool> Builder<'de, V>
    for Build<'_, '_, D, M, V, BLANKS>
{
    type Output = Step<V>;

    #[inline(always)]
    fn index(&self) -> usize {
        self.index
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<T: Decode<'de>>(self, index: usize, make: impl FnOnce(T) -> V) -> Step<V> {
        if const { BLANKS && (T::__IN_PLACE || T::__BLANK.is_some()) } {
            return Ok(make(T::__blank()));
        }
        *self.unread = false;
        let field = self.walk.field(index);
        Ok(make(value::read_field::<T, D, M>(self.walk.back_end, field)?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        self,
        index: usize,
        make: impl FnOnce(F) -> V,
    ) -> Step<V> {
        if const { BLANKS && V::__TABLES[TABLE].blank().is_some() } {
            return Ok(make(F::blank()));
        }
        *self.unread = false;
        let (Field { outer, tag, .. }, d) = (self.walk.field(index), self.walk.back_end);
        #[cfg(feature = "xer")]
        if const { D::RULES.is_xml() && TABLE != 0 } {
            let read = |d: &mut D| sequence::read::<V, TABLE, N, D, M, F>(d, tag).map(make);
            return typed::reading(d, const { typed::of_fields(&V::__TABLES[TABLE]) }, false, read);
        }
        read_explicit!(d: D, M, outer, sequence::read::<V, TABLE, N, D, M, F>(d, tag)).map(make)
    }

    #[inline(always)]
    fn unit(self) -> Step<V> {
        if const { !BLANKS && needs_table(D::RULES) } {
            VisitorMut::value(self.walk, self.index, &mut ())?;
        }
        Ok(V::__unit(self.index))
    }

    #[inline(always)]
    fn unknown<B: Decode<'de>>(self, make: impl FnOnce(UnknownAlternative<B>) -> V) -> Step<V> {
        let mut unknown = blank_alternative();
        if !BLANKS {
            VisitorMut::unknown(self.walk, self.index, &mut unknown)?;
        }
        Ok(make(unknown))
    }

    #[inline(always)]
    fn number<T: Decode<'de>>(self, make: impl FnOnce(T) -> Option<V>) -> Step<V> {
        let Walk { back_end: d, own, .. } = self.walk;
        let at = d.position();
        make(value::read(d, own)?).ok_or_else(|| value::unnamed_number(d.context(), at))
    }
}
