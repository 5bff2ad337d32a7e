//! Decodes references: into the input, or into an arena.

use super::collection::holds_octets;
use crate::codec::{Decoder, Fail, RawContents, Step};
use crate::error::ErrorKind;
use crate::walk::{Decode, Strategy, Usage, value};

#[inline(always)]
fn needs_arena<'de, D: Decoder<'de>>(d: &D) -> Fail {
    let text = "a reference to decoded values needs an arena: decode with `Options::in_arena` \
        (the feature `bumpalo`), or use `Cow`, `Vec` or `Box`";
    d.fail(ErrorKind::CannotBorrow, text)
}

impl<'de: 'a, 'a, T: Decode<'de>> Decode<'de> for &'a T {
    const __FORWARDS: bool = true;

    #[inline]
    #[cfg_attr(not(feature = "bumpalo"), expect(unused_variables))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        #[cfg(feature = "bumpalo")]
        if let Some(arena) = d.context().arena {
            super::pointer::admit::<D, T>(d)?;
            if const { !value::starts_blank::<T, M>() } {
                let value = value::read::<T, D, M>(d, u)?;
                return Ok(arena.try_alloc(value).map_err(|_| arena::full(d))?);
            }
            let value = arena.try_alloc_with(T::__blank).map_err(|_| arena::full(d))?;
            value::fill(value, d, u)?;
            return Ok(value);
        }
        Err(needs_arena(d))
    }

    #[cfg(feature = "bumpalo")]
    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        let arena = d.context().arena.ok_or_else(|| needs_arena(d))?;
        super::pointer::admit::<D, T>(d)?;
        Ok(arena.try_alloc(T::__absent(d)?).map_err(|_| arena::full(d))?)
    }
}

impl<'de: 'a, 'a, T: Decode<'de>> Decode<'de> for &'a [T] {
    blank!(filled: &[]);

    #[inline]
    fn __pass<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step {
        super::lazy::pass_list::<T, D, M>(d, u)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } && holds_octets::<T>(u.c) {
            return value::fill_octets(self, d, u.tag, u.c);
        }
        #[cfg(feature = "bumpalo")]
        if let Some(arena) = d.context().arena {
            return arena::read_list(arena, d, u).map(|items| *self = items);
        }
        Err(needs_arena(d))
    }

    #[inline(always)]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        *self = T::__from_octets(found.lend()?);
        Ok(())
    }
}

#[cfg(feature = "bumpalo")]
mod arena {
    use alloc::vec::Vec;

    use bumpalo::{Bump, collections};

    use crate::codec::{Context, Decoder, Fail, Step};
    use crate::impls::vec;
    use crate::walk::{Decode, Decoding, Strategy, Usage, list, run, value};

    /// A list that outgrows its room in an arena leaves that behind. One that is larger than this
    /// many bytes is gathered on the heap instead, and moved once.
    const MOST_TO_LEAVE: usize = 4096;

    /// In PER, more may follow a multiple of this many elements (X.691 11.9.3.8).
    const FRAGMENT: usize = 16 * 1024;

    #[inline(always)]
    pub(super) fn full<'de, D: Decoder<'de>>(d: &D) -> Fail {
        d.context().arena_full(d.position())
    }

    #[inline]
    pub(super) fn read_list<'de: 'a, 'a, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
        arena: &'a Bump,
        d: &mut D,
        u: Usage<'_, M>,
    ) -> Step<&'a [T]> {
        let (field, cost) = (list::element::<Decoding, T>(u.c), list::cost_of::<T>());
        let reader = &mut list::begin(d, u, cost, vec::is_plain::<T>());
        let (mut items, mut heap) = (collections::Vec::new_in(arena), Vec::new());
        let may_grow = const { D::RULES.counts_bits() } && reader.paid.is_multiple_of(FRAGMENT);
        items.try_reserve_exact(if may_grow { 0 } else { reader.paid }).map_err(|_| full(d))?;
        if const { run::reads::<T, D, M>() } {
            if may_grow {
                (const { run::reader::<T, D, M, Vec<T>>() })(d, reader, &mut heap);
            } else {
                (const { run::reader::<T, D, M, collections::Vec<'a, T>>() })(
                    d, reader, &mut items,
                );
            }
            heap.truncate(reader.len);
            items.truncate(reader.len);
        }
        while list::next(d, reader) {
            let in_arena = items.len() < items.capacity()
                || grow(d, &mut items, &mut heap, reader.growth(d.context()))?;
            let read = if const { value::starts_blank::<T, M>() } {
                if in_arena {
                    items.push(T::__blank())
                } else {
                    heap.push(T::__blank())
                }
                let item = if in_arena { items.last_mut() } else { heap.last_mut() };
                item.map_or(Ok(()), |item| value::fill_field::<T, D, M>(item, d, field))
            } else {
                value::read_field::<T, D, M>(d, field)
                    .map(|item| if in_arena { items.push(item) } else { heap.push(item) })
            };
            reader.failed = read.is_err();
        }
        list::end(d, reader)?;
        if !heap.is_empty() {
            return join(d, items, heap);
        }
        Ok(items.into_bump_slice())
    }

    impl<'de, T: Decode<'de>> run::Room<T> for collections::Vec<'_, T> {
        #[inline(always)]
        fn room(&mut self, start: usize, count: usize, _: &Context<'_>) -> Option<&mut [T]> {
            (self.len()..self.capacity().min(start + count)).for_each(|_| self.push(T::__blank()));
            self.get_mut(start..start + count)
        }
    }

    /// Makes room for one more element, and says whether that is in the arena.
    #[cold]
    fn grow<'de, T>(
        d: &impl Decoder<'de>,
        items: &mut collections::Vec<'_, T>,
        heap: &mut Vec<T>,
        growth: usize,
    ) -> Step<bool> {
        if size_of_val(items.as_slice()) > MOST_TO_LEAVE || !heap.is_empty() {
            if heap.len() == heap.capacity() {
                heap.reserve_exact(growth);
            }
            return Ok(false);
        }
        items.try_reserve_exact(items.len().max(1)).map_err(|_| full(d))?;
        Ok(true)
    }

    #[cold]
    fn join<'de, 'a, T>(
        d: &impl Decoder<'de>,
        mut items: collections::Vec<'a, T>,
        heap: Vec<T>,
    ) -> Step<&'a [T]> {
        items.try_reserve_exact(heap.len()).map_err(|_| full(d))?;
        items.extend(heap);
        Ok(items.into_bump_slice())
    }
}
