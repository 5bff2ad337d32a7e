//! `VecDeque`, which is encoded and decoded as a `Vec` is.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::codec::{Decoder, Encoder, RawContents, Step};
use crate::spec::{Constraints, Kind, Layout, Shape, Structure, TypeFlags, View};
use crate::walk::{Decode, Described, Elements, Side, Strategy, Usage, list, value};

/// Gives `then` the octets of a deque of `u8` in one piece, which is a copy if they wrap around.
#[inline]
fn joined<S: Side, T: Described<S>, V>(items: &VecDeque<T>, then: impl FnOnce(&[u8]) -> V) -> V {
    match items.as_slices() {
        (whole, []) => then(T::__as_octets(whole)),
        (front, back) => then(&[front, back].map(T::__as_octets).concat()),
    }
}

impl<S: Side, T: Described<S>> Described<S> for VecDeque<T> {
    const __SHAPE: Shape = <[T] as Described<S>>::__SHAPE;
    const __FLAGS: TypeFlags = <[T] as Described<S>>::__FLAGS;
    const __STRUCTURE: Structure = Structure::List(None);
    const __PARTS: &'static [Layout] = <[T] as Described<S>>::__PARTS;

    /// Only decoding makes a deque the storage of another type, and leaves it in one piece.
    fn __view(&self) -> View<'_> {
        self.as_slices().0.__view()
    }

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        if const { T::__FLAGS.octet } && c.kind != Kind::SetOf {
            return joined(self, |octets| then(View::Octets(octets)));
        }
        list::inspect::<S, T>(self.iter(), c, then)
    }

    #[inline]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        if const { T::__FLAGS.octet } {
            return joined(self, |octets| value::write::<S, _, E, M>(octets, e, u));
        }
        list::write(e, u, self.iter())
    }
}

impl<'de, T: Decode<'de>> Decode<'de> for VecDeque<T> {
    blank!(filled: Self::new());

    #[inline]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        let mut items: Vec<T> = core::mem::take(self).into();
        let filled = value::fill(&mut items, d, u);
        // Moving the old elements to the front has left copies of them.
        if d.context().must_wipe() {
            crate::wipe::spare(&mut items);
        }
        *self = items.into();
        filled
    }

    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        let mut octets: Vec<T> = core::mem::take(self).into();
        octets.__store(found).map(|()| *self = octets.into())
    }
}

impl<T> Elements for VecDeque<T> {
    type Element = T;
}

keyed_through!([T] VecDeque<T>);
