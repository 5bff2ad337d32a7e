//! The collections of fixed capacity. A capacity is not a constraint: it changes no byte.

use heapless::{LenType, String, Vec};

use super::collection::{as_slice, full, holds_octets};
use super::text::{as_str, decode_text, not_utf8};
use crate::codec::{Context, Decoder, RawContents, Step};
use crate::walk::{Decode, Decoding, Strategy, Usage, list, run, value};

as_slice!([T, L: LenType, const N: usize] Vec<T, N, L>, T, Some(N));
keyed_through!([T, L: LenType, const N: usize] Vec<T, N, L>);

/// Adds a blank if there is room. A large one stays out of the frames that recurse.
fn push_blank<'de, T: Decode<'de>, L: LenType, const N: usize>(items: &mut Vec<T, N, L>) {
    if !items.is_full() {
        let _ = items.push(T::__blank());
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_element<'de, T: Decode<'de>, L: LenType, const N: usize, D: Decoder<'de>, M: Strategy>(
    items: &mut Vec<T, N, L>,
    index: usize,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    let (field, at) = (list::element::<Decoding, T>(u.c), d.position());
    if index == N {
        return Err(full(d.context(), N, at));
    } else if const { !value::starts_blank::<T, M>() } && index == items.len() {
        let item = value::read_field::<T, D, M>(d, field)?;
        return items.push(item).map_err(|_| full(d.context(), N, at));
    } else if index == items.len() {
        push_blank(items);
    }
    let item = items.get_mut(index).ok_or_else(|| full(d.context(), N, at))?;
    value::fill_field::<T, D, M>(item, d, field)
}

impl<'de, T: Decode<'de>, L: LenType, const N: usize> run::Room<T> for Vec<T, N, L> {
    #[inline(always)]
    fn room(&mut self, start: usize, count: usize, _: &Context<'_>) -> Option<&mut [T]> {
        (self.len()..N.min(start + count)).for_each(|_| push_blank(self));
        self.get_mut(start..start + count)
    }
}

impl<'de, T: Decode<'de>, L: LenType, const N: usize> Decode<'de> for Vec<T, N, L> {
    blank!(filled: Self::new());

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } && holds_octets::<T>(u.c) {
            return value::fill_octets(self, d, u.tag, u.c);
        } else if const { !core::mem::needs_drop::<T>() } {
            self.clear();
        }
        let reader = &mut list::begin(d, u, 0, false);
        if const { run::reads::<T, D, M>() } {
            (const { run::reader::<T, D, M, Self>() })(d, reader, self);
            self.truncate(reader.len);
        }
        while list::next(d, reader) {
            reader.failed = fill_element(self, reader.len - 1, d, u).is_err();
        }
        self.truncate(reader.len);
        list::end(d, reader)
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        if found.len() > N {
            return Err(full(found.cx, N, found.at));
        }
        self.clear();
        (0..found.len()).for_each(|_| push_blank(self));
        found.copy_to(T::__as_octets_mut(self));
        Ok(())
    }
}

as_str!([L: LenType, const N: usize] String<N, L>, Some(N));
decode_text!([L: LenType, const N: usize] String<N, L>, |text, found| {
    String::from_utf8(value::stored(found)?).map(|new| *text = new).map_err(|_| not_utf8(&found))
});
