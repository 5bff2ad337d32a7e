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

/// Writes a list of `items`, each by `write`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_with<E: Encoder, I: ExactSizeIterator>(
    e: &mut E,
    tag: Tag,
    c: &Constraints<'_>,
    items: I,
    mut write: impl FnMut(&mut E, I::Item) -> Step,
) -> Step {
    e.call().check_size(c, items.len(), e.position())?;
    e.call().check_stack(e.position())?;
    descend_writing(e)?;
    let mut list = e.begin_list(tag, c, items.len());
    for (index, item) in items.enumerate() {
        e.next_element(&mut list, c);
        if write(e, item).is_err() {
            return Err(e.call().leave_element(index));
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
    items: impl ExactSizeIterator<Item = T>,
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
    d.context().check_stack(at)?;
    descend_reading(d)?;
    let mut list = d.begin_list(tag, c)?;
    let mut paid = usize::MAX;
    if cost > 0 {
        let estimate = d.estimate(&list, cost <= 8);
        paid = pay(d.context(), cost, estimate.promised, estimate.reserve, at)?;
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
    d.end_list(list, c)?;
    *d.depth() += 1;
    d.context().check_size(c, len, at)?;
    Ok(len)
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
