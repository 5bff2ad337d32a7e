//! The elements of a SEQUENCE OF or SET OF.

use super::value::{descend_reading, descend_writing};
use super::{Described, Side};
use crate::codec::{Context, Decoder, Encoder, Fail, Step};
use crate::spec::{Constraints, Field, Tag};

/// The field of each element: what `each(..)` says, or else the type's own.
#[inline(always)]
pub fn element<'a, S: Side, T: Described<S> + ?Sized>(c: &Constraints<'a>) -> Field<'a> {
    match c.element {
        Some(field) => *field,
        None => const { T::__SHAPE.field },
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn open<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, len: usize) -> Step<E::List> {
    e.call().check_size(c, len, e.position())?;
    e.call().check_stack(e.position())?;
    descend_writing(e)?;
    Ok(e.begin_list(tag, c, len))
}

/// Writes a list for the compact strategy, whose steps all lists share.
#[inline(always)]
pub fn write_shared<E: Encoder, T: super::Encode>(
    e: &mut E,
    tag: Tag,
    c: &Constraints<'_>,
    items: &[T],
) -> Step {
    #[inline(never)]
    fn begin<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, len: usize) -> Step<E::List> {
        open(e, tag, c, len)
    }

    #[inline(never)]
    fn next<E: Encoder>(e: &mut E, list: &mut E::List, c: &Constraints<'_>) {
        e.next_element(list, c);
    }

    #[inline(never)]
    fn end<E: Encoder>(e: &mut E, list: E::List, c: &Constraints<'_>) {
        e.end_list(list, c);
        *e.depth() += 1;
    }

    let mut list = begin(e, tag, c, items.len())?;
    loop {
        for (index, item) in items.iter().enumerate() {
            next(e, &mut list, c);
            super::shared::write(e, element::<_, T>(c), item)
                .map_err(|Fail| e.call().leave_element(index))?;
        }
        if !e.repeats_list(&mut list) {
            break;
        }
    }
    end(e, list, c);
    Ok(())
}

/// Writes a list of `items`, each by `write`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with<E: Encoder, I: ExactSizeIterator + Clone>(
    e: &mut E,
    tag: Tag,
    c: &Constraints<'_>,
    items: I,
    mut write: impl FnMut(&mut E, I::Item) -> Step,
) -> Step {
    let mut list = open(e, tag, c, items.len())?;
    loop {
        for (index, item) in items.clone().enumerate() {
            e.next_element(&mut list, c);
            if write(e, item).is_err() {
                return Err(e.call().leave_element(index));
            }
        }
        if !e.repeats_list(&mut list) {
            break;
        }
    }
    e.end_list(list, c);
    *e.depth() += 1;
    Ok(())
}

#[cfg(feature = "alloc")]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<E: Encoder, T: super::Encode>(
    e: &mut E,
    tag: Tag,
    c: &Constraints<'_>,
    items: impl ExactSizeIterator<Item = T> + Clone,
) -> Step {
    let field = element::<_, T>(c);
    write_with(
        e,
        tag,
        c,
        items,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |e: &mut E, item: T| super::value::write(e, field, &item),
    )
}

/// Reads a list into `target`, and gives its length.
///
/// Each element costs `cost` bytes of the memory limit. Room is paid for before `reserve` is asked
/// to make it, so the verdict is the same whether or not `target` already has that room.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<'de, D: Decoder<'de>, C>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    cost: usize,
    target: &mut C,
    reserve: impl Fn(&mut C, usize, &Context<'de>, usize) -> Step,
    mut read: impl FnMut(&mut D, &mut C, usize) -> Step,
) -> Step<usize> {
    let at = d.position();
    let (mut list, mut paid) = enter(d, tag, c, cost)?;
    if cost > 0 {
        reserve(target, paid, d.context(), at)?;
    }
    let mut len = 0;
    while d.next_element(&mut list, c)? {
        if len == paid {
            paid += pay_more(d.context(), cost, paid, at)?;
            reserve(target, paid, d.context(), at)?;
        }
        if read(d, target, len).is_err() {
            return Err(d.context().leave_element(len));
        }
        len += 1;
    }
    leave(d, list, c, len, at)?;
    Ok(len)
}

/// Begins a list, and gives how many elements have been paid for.
#[cfg_attr(not(debug_assertions), inline(always))]
fn enter<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    cost: usize,
) -> Step<(D::List, usize)> {
    let at = d.position();
    d.context().check_stack(at)?;
    descend_reading(d)?;
    let list = d.begin_list(tag, c)?;
    if cost == 0 {
        return Ok((list, usize::MAX));
    }
    let estimate = d.estimate(&list, cost <= 8);
    Ok((list, pay(d.context(), cost, estimate.promised, estimate.reserve, at)?))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn leave<'de, D: Decoder<'de>>(
    d: &mut D,
    list: D::List,
    c: &Constraints<'_>,
    len: usize,
    at: usize,
) -> Step {
    d.end_list(list, c)?;
    *d.depth() += 1;
    d.context().check_size(c, len, at)
}

/// [`read`] for the compact strategy, as steps that all lists share. A failure is sticky.
pub struct Steps<L> {
    list: Option<L>,
    /// Where the list starts.
    pub at: usize,
    cost: usize,
    paid: usize,
    /// The elements that have been begun.
    len: usize,
}

impl<L> Steps<L> {
    #[inline(never)]
    pub fn begin<'de, D: Decoder<'de, List = L>>(
        d: &mut D,
        tag: Tag,
        c: &Constraints<'_>,
        cost: usize,
    ) -> Self {
        let at = d.position();
        let (list, paid) =
            super::shared::checked(d, ()).and_then(|()| enter(d, tag, c, cost)).ok().unzip();
        Self { list, at, cost, paid: paid.unwrap_or(0), len: 0 }
    }

    /// The elements that have been paid for.
    #[cfg(any(feature = "alloc", feature = "bumpalo"))]
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.paid
    }

    /// Whether another element is to be read.
    #[inline(never)]
    pub fn next<'de, D: Decoder<'de, List = L>>(&mut self, d: &mut D, c: &Constraints<'_>) -> bool {
        let Some(list) = &mut self.list else { return false };
        if d.context().has_failed() {
            d.context().leave_element(self.len - 1);
            return false;
        }
        match d.next_element(list, c) {
            Ok(true) if self.len < self.paid => {}
            Ok(true) => match pay_more(d.context(), self.cost, self.paid, self.at) {
                Ok(more) => self.paid += more,
                Err(Fail) => return false,
            },
            Ok(false) => {
                let _ = self.list.take().map(|list| leave(d, list, c, self.len, self.at));
                return false;
            }
            Err(Fail) => return false,
        }
        self.len += 1;
        true
    }
}

/// Pays for as many of `wanted` elements as the limit allows, if it allows the `needed` ones.
#[inline(always)]
fn pay(
    cx: &Context<'_>,
    cost: usize,
    needed: usize,
    wanted: usize,
    at: usize,
) -> Result<usize, Fail> {
    let affordable = cx.memory_left() / cost;
    if needed > affordable {
        return Err(cx.out_of_memory(at));
    }
    let count = wanted.min(affordable);
    cx.charge(count * cost, at)?;
    Ok(count)
}

#[cold]
#[inline(never)]
fn pay_more(cx: &Context<'_>, cost: usize, paid: usize, at: usize) -> Step<usize> {
    pay(cx, cost.max(1), 1, paid.max(4), at)
}

/// What an element of a growing collection costs. An empty one counts as a byte.
#[cfg(feature = "alloc")]
pub const fn cost_of<T>() -> usize {
    if size_of::<T>() == 0 { 1 } else { size_of::<T>() }
}
