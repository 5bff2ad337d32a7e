//! The collections on the heap.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use super::collection::{as_slice, holds_octets};
use crate::codec::{Contents, Context, Decoder, Fail, RawContents, Step, seldom};
use crate::walk::{Decode, Decoding, Strategy, Usage, list, run, value};
use crate::wipe;

as_slice!([T] Vec<T>, T, None,
    #[inline(always)]
    fn __spare(&self) -> Option<usize> {
        T::__FLAGS.octet.then(|| self.capacity() - self.len())
    }
);
keyed_through!([T] Vec<T>);

/// Whether an element is small and takes no other memory.
pub(super) const fn is_plain<'de, T: Decode<'de>>() -> bool {
    size_of::<T>() <= 8 && !core::mem::needs_drop::<T>() && !T::__SHAPE.borrowed
}

/// Drops the elements after the first `len`, and the spare capacity that the limit cannot afford.
#[inline]
pub(crate) fn trim<T>(items: &mut Vec<T>, len: usize, cx: &Context<'_>) {
    items.truncate(len);
    if must_shrink(cx, items.capacity(), len, size_of::<T>()) {
        shrink(items, cx.must_wipe());
    }
}

/// One copy serves all lists, in a program that is optimised for size.
#[inline]
fn must_shrink(cx: &Context<'_>, capacity: usize, len: usize, size: usize) -> bool {
    capacity > len && !cx.keep_spare((capacity - len).wrapping_mul(size))
}

/// Out of line, the copies for elements of one size are merged.
#[cold]
#[inline(never)]
fn shrink<T>(items: &mut Vec<T>, must_wipe: bool) {
    if wipe::ENABLED && must_wipe {
        return wipe::relocate(items, items.len());
    }
    items.shrink_to_fit();
}

#[inline(never)]
fn grow<T>(items: &mut Vec<T>, by: usize, must_wipe: bool) {
    if wipe::ENABLED && must_wipe {
        return wipe::relocate(items, items.len() + by);
    }
    items.reserve_exact(by);
}

/// Adds a blank, for which there is room. A large one stays out of the frames that recurse.
#[inline]
fn push_blank<'de, T: Decode<'de>>(items: &mut Vec<T>) {
    // Always so. Saying it lets the blank be written straight into its place.
    if items.len() < items.capacity() {
        items.push(T::__blank());
    }
}

impl<'de, T: Decode<'de>> run::Room<T> for Vec<T> {
    #[inline(always)]
    fn room(&mut self, start: usize, count: usize, cx: &Context<'_>) -> Option<&mut [T]> {
        let end = start + count;
        if end > self.capacity() {
            let growth = list::growth(cx, list::cost_of::<T>(), end, start);
            grow(self, start + growth - self.len(), cx.must_wipe());
        }
        if end > self.len() {
            self.resize_with(end, T::__blank);
        }
        self.get_mut(start..end)
    }
}

/// Reads a list over the elements that `items` has. An `EXACT` one is not given spare room.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_list<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy, const EXACT: bool>(
    items: &mut Vec<T>,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    let field = list::element::<Decoding, T>(u.c);
    let outer = d.context().has_inline_secret::<T>();
    let reader = &mut list::begin(d, u, list::cost_of::<T>(), !EXACT && is_plain::<T>());
    if !M::COMPACT && items.capacity() == 0 {
        // Quicker than growing. The old vector has nothing to drop.
        core::mem::forget(core::mem::replace(items, Vec::with_capacity(reader.paid)));
    } else if const { !core::mem::needs_drop::<T>() && !run::reads::<T, D, M>() } {
        items.clear();
    }
    if const { run::reads::<T, D, M>() } {
        (const { run::reader::<T, D, M, Vec<T>>() })(d, reader, items);
        items.truncate(reader.len);
    }
    while list::next(d, reader) {
        let index = reader.len - 1;
        if const { value::starts_blank::<T, M>() } && index == items.len() {
            if index == items.capacity() {
                grow(items, reader.growth(d.context()), d.context().must_wipe());
            }
            push_blank(items);
        }
        if const { value::starts_blank::<T, M>() || core::mem::needs_drop::<T>() }
            && let Some(item) = items.get_mut(index)
        {
            reader.failed = value::fill_field::<T, D, M>(item, d, field).is_err();
        } else if const { !value::starts_blank::<T, M>() } {
            match value::read_field::<T, D, M>(d, field) {
                Ok(item) if items.len() < items.capacity() => items.push(item),
                Ok(item) => {
                    seldom();
                    grow(items, reader.growth(d.context()), d.context().must_wipe());
                    items.push(item);
                }
                Err(Fail) => reader.failed = true,
            }
        }
    }
    d.context().set_inline_secret::<T>(outer);
    // After an error too, or the later elements of many messages could add up.
    let ended = list::end(d, reader);
    trim(items, reader.len, d.context());
    ended
}

/// Numbers are rarely held as `u8`s, so their loop is not inlined where octets may be.
#[inline]
fn fill_numbers<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    items: &mut Vec<T>,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    fill_list::<T, D, M, false>(items, d, u)
}

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    const __ON_HEAP: bool = true;
    blank!(filled: Self::new());

    #[inline]
    fn __pass<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step {
        super::lazy::pass_list::<T, D, M>(d, u)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { !T::__FLAGS.octet } {
            fill_list::<T, D, M, false>(self, d, u)
        } else if holds_octets::<T>(u.c) {
            value::fill_octets(self, d, u.tag, u.c)
        } else {
            fill_numbers(self, d, u)
        }
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        found.cx.charge(found.len(), found.at)?;
        if !found.cx.can_reuse(self.capacity(), found.len()) {
            *self = Self::with_capacity(found.len());
        }
        self.clear();
        found.stream(|piece| T::__append_octets(self, piece));
        Ok(())
    }
}

/// Runs `change` on the box as a `Vec`, which keeps its allocation if the length stays the same.
#[inline]
fn as_vec<T>(items: &mut Box<[T]>, change: impl FnOnce(&mut Vec<T>) -> Step) -> Step {
    let mut vec = core::mem::take(items).into_vec();
    let result = change(&mut vec);
    *items = vec.into_boxed_slice();
    result
}

impl<'de, T: Decode<'de>> Decode<'de> for Box<[T]> {
    const __ON_HEAP: bool = true;
    blank!(filled: Self::default());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } && holds_octets::<T>(u.c) {
            return value::fill_octets(self, d, u.tag, u.c);
        }
        as_vec(self, |items| {
            let filled = fill_list::<T, D, M, true>(items, d, u);
            if d.context().must_wipe() && items.len() < items.capacity() {
                shrink(items, true);
            }
            filled
        })
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        found.cx.charge(found.len(), found.at)?;
        if self.len() != found.len() {
            *self = core::iter::repeat_with(T::__blank).take(found.len()).collect();
        }
        found.copy_to(T::__as_octets_mut(self));
        Ok(())
    }
}

macro_rules! shared_slice {
    ($($pointer:tt)*) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $($pointer)*<[T]> {
            blank!(filled: Self::default());

            #[inline]
            fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
                let mut items: Vec<T> = value::read(d, u)?;
                if d.context().must_wipe() {
                    // The iterator's length is trusted, so no other `Vec` stands between.
                    *self = items.drain(..).collect();
                    wipe::discard(items);
                } else {
                    *self = items.into();
                }
                Ok(())
            }

            #[inline]
            fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
                value::stored(found).map(|octets: Vec<T>| *self = octets.into())
            }
        }
    };
}

shared_slice!(alloc::rc::Rc);
#[cfg(target_has_atomic = "ptr")]
shared_slice!(alloc::sync::Arc);

impl<'de: 'a, 'a, T: Decode<'de> + Clone> Decode<'de> for Cow<'a, [T]> {
    blank!(filled: Cow::Borrowed(&[]));

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } && holds_octets::<T>(u.c) {
            return value::fill_octets(self, d, u.tag, u.c);
        }
        value::fill(owned(self), d, u)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        let copies = matches!(self, Cow::Owned(_)) || !found.cx.has_arena();
        if copies && !matches!(found.contents, Contents::Lent(_)) {
            return owned(self).__store(found);
        }
        value::stored(found).map(|octets| *self = Cow::Borrowed(octets))
    }
}

/// The `Vec` of a `Cow`: its own, or a new one.
#[inline]
fn owned<'a, T: Clone>(items: &'a mut Cow<'_, [T]>) -> &'a mut Vec<T> {
    if let Cow::Borrowed(_) = items {
        *items = Cow::Owned(Vec::new());
    }
    items.to_mut()
}
