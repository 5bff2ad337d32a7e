//! The elements of a SEQUENCE OF or SET OF, and the memory that they take.

use core::marker::PhantomData;

use super::compare;
use super::side::Side;
use super::strategy::{Strategy, Usage};
use super::traits::Described;
use super::value::{self, descend_reading, descend_writing, step};
use crate::codec::{Context, Decoder, Encoder, Fail, Step};
use crate::spec::{Constraints, Field, Inspector, Parts, View};

/// The field of each element: what `each(..)` says, or else the type's own.
#[inline(always)]
pub fn element<'a, S: Side, T: Described<S> + ?Sized>(c: &Constraints<'a>) -> Field<'a> {
    match c.element {
        Some(field) => *field,
        None => const { T::__SHAPE.field },
    }
}

step! {
    pub(super) fn begin_writing<E: Encoder, M>(e: &mut E, u: Usage<'_, M>, len: usize) -> Step<E::List> {
        e.call().check_size(u.c, len, e.position())?;
        e.call().check_stack(e.position())?;
        descend_writing(e)?;
        Ok(e.begin_list(u.tag, u.c, len))
    }
}

step! {
    fn begin_element<E: Encoder, M>(e: &mut E, list: &mut E::List, c: &Constraints<'_>) {
        e.next_element(list, c);
    }
}

step! {
    pub(super) fn end_writing<E: Encoder, M>(e: &mut E, list: E::List, c: &Constraints<'_>) {
        e.end_list(list, c);
        *e.depth() += 1;
    }
}

/// Writes a list of `items`, each by `write`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with<E: Encoder, M: Strategy, I: ExactSizeIterator + Clone>(
    e: &mut E,
    u: Usage<'_, M>,
    items: I,
    write: impl Fn(&mut E, I::Item) -> Step,
) -> Step {
    let mut list = begin_writing(e, u, items.len())?;
    loop {
        for (index, item) in items.clone().enumerate() {
            begin_element::<E, M>(e, &mut list, u.c);
            if write(e, item).is_err() {
                return Err(e.call().add_index_to_error_path(index));
            }
        }
        if !e.repeats_list(&mut list) {
            end_writing::<E, M>(e, list, u.c);
            return Ok(());
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<'a, S: Side, T: Described<S> + 'a, E: Encoder, M: Strategy>(
    e: &mut E,
    u: Usage<'_, M>,
    items: impl ExactSizeIterator<Item = &'a T> + Clone,
) -> Step {
    let field = element::<S, T>(u.c);
    write_with(
        e,
        u,
        items,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e: &mut E, item| value::write_field::<S, T, E, M>(item, e, field),
    )
}

/// Gives `then` a list of `items`.
pub fn inspect<S: Side, T: Described<S>>(
    items: impl ExactSizeIterator<Item: core::borrow::Borrow<T>> + Clone,
    c: &Constraints<'_>,
    then: impl FnOnce(View<'_>) -> bool,
) -> bool {
    let part = &|index, then: Inspector<'_>| {
        let (item, c) = (items.clone().nth(index), element::<S, T>(c).constraints);
        item.is_some_and(|item| compare::inspect(core::borrow::Borrow::<T>::borrow(&item), c, then))
    };
    then(View::Parts(Parts { variant: 0, len: items.len(), part }))
}

/// What an element of a growing collection costs. An empty one counts as a byte.
#[cfg(feature = "alloc")]
pub const fn cost_of<T>() -> usize {
    if size_of::<T>() == 0 { 1 } else { size_of::<T>() }
}

/// A list that is being read. `L` is the back end's state. After a failure it has no more elements.
///
/// Elements are paid for before they are read, so the verdict of the memory limit is the same
/// whether or not the collection already has room for them.
pub struct ListReader<'a, L, M> {
    pub(super) list: L,
    pub(super) c: &'a Constraints<'a>,
    /// Where the list starts.
    at: usize,
    /// The bytes of the limit that an element costs: 0 in a collection of fixed capacity.
    cost: usize,
    /// The elements that have been paid for. At the start, the room to reserve.
    pub paid: usize,
    /// The elements that have begun.
    pub len: usize,
    /// Whether the list, or the element at hand, has failed.
    pub failed: bool,
    strategy: PhantomData<M>,
}

step! {
    /// Begins a list whose elements cost `cost` bytes each. If they are `plain`, small and holding
    /// nothing, reserving too many costs less than counting them.
    pub fn begin<'de, 'a, D: Decoder<'de>, M>(
        d: &mut D,
        u: Usage<'a, M>,
        cost: usize,
        plain: bool,
    ) -> ListReader<'a, D::List, M> {
        let (list, at, strategy) = (Default::default(), d.position(), PhantomData);
        let mut reader = ListReader { list, c: u.c, at, cost, paid: 0, len: 0, failed: true, strategy };
        if d.context().check_stack(at).is_ok()
            && descend_reading(d).is_ok()
            && let Ok(list) = d.begin_list(u.tag, u.c)
        {
            let paid = if cost == 0 {
                Ok(usize::MAX)
            } else {
                let estimate = d.estimate(&list, plain);
                pay(d.context(), cost, estimate.promised, estimate.reserve, at)
            };
            (reader.list, reader.failed, reader.paid) = (list, paid.is_err(), paid.unwrap_or(0));
        }
        reader
    }
}

step! {
    /// Begins the next element, if there is one.
    pub fn next<'de, D: Decoder<'de>, M>(d: &mut D, reader: &mut ListReader<'_, D::List, M>) -> bool {
        if reader.failed {
            if reader.len > 0 {
                d.context().add_index_to_error_path(reader.len - 1);
            }
            return false;
        }
        match d.next_element(&mut reader.list, reader.c) {
            Ok(true) if reader.len < reader.paid => {}
            Ok(true) => match pay_more(d.context(), reader.cost, reader.paid, reader.at) {
                Ok(more) => reader.paid += more,
                Err(Fail) => reader.failed = true,
            },
            Ok(false) => return false,
            Err(Fail) => reader.failed = true,
        }
        reader.len += usize::from(!reader.failed);
        !reader.failed
    }
}

step! {
    pub fn end<'de, D: Decoder<'de>, M>(d: &mut D, reader: &mut ListReader<'_, D::List, M>) -> Step {
        if reader.failed {
            return Err(Fail);
        }
        d.end_list(core::mem::take(&mut reader.list), reader.c)?;
        *d.depth() += 1;
        if reader.cost > 0 && reader.paid > reader.len {
            d.context().refund((reader.paid - reader.len) * reader.cost);
        }
        d.context().check_size(reader.c, reader.len, reader.at)
    }
}

impl<L, M> ListReader<'_, L, M> {
    /// Pays for the next `count` elements, and says whether the limit allows all of them.
    #[inline(always)]
    pub(super) fn pay_ahead(&mut self, cx: &Context<'_>, count: usize) -> bool {
        let unpaid = (self.len + count).saturating_sub(self.paid);
        if unpaid > 0 {
            let bytes = unpaid.saturating_mul(self.cost);
            if bytes > cx.memory_left() || cx.charge(bytes, self.at).is_err() {
                return false;
            }
            self.paid += unpaid;
        }
        true
    }
}

#[cfg(feature = "alloc")]
impl<L, M> ListReader<'_, L, M> {
    /// How many elements a full collection is to grow by: those that the input has promised. Past
    /// them it doubles, but not near the limit.
    #[inline(always)]
    pub fn growth(&self, cx: &Context<'_>) -> usize {
        growth(cx, self.cost, self.paid, self.len - 1)
    }
}

/// The same for one of `len` elements, when so many have been `paid` for.
#[cfg(feature = "alloc")]
#[inline(never)]
pub fn growth(cx: &Context<'_>, cost: usize, paid: usize, len: usize) -> usize {
    (paid - len).max(len.min(cx.memory_left() / cost / 4))
}

/// Pays for as many of `wanted` elements as the limit allows, if it allows the `needed` ones.
#[inline]
fn pay(cx: &Context<'_>, cost: usize, needed: usize, wanted: usize, at: usize) -> Step<usize> {
    let affordable = cx.memory_left() / cost;
    if needed > affordable {
        return Err(cx.out_of_memory(at));
    }
    let count = wanted.min(affordable);
    cx.charge(count * cost, at)?;
    Ok(count)
}

/// Pays for a few elements of a list whose length was not known. Paying far ahead would take from
/// the limit what the elements themselves need.
#[cold]
#[inline(never)]
fn pay_more(cx: &Context<'_>, cost: usize, paid: usize, at: usize) -> Step<usize> {
    const MOST_BYTES: usize = 1024;
    let cost = cost.max(1);
    pay(cx, cost, 1, paid.max(4).min(MOST_BYTES / cost).max(1), at)
}
