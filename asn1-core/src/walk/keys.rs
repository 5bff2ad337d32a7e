//! Keys that are not one field beside their open type.
//!
//! Several keys narrow the selection in turn. Until the last has, the call holds the place of the
//! first of the enum's keys that fits so far. A type whose member has `defined_by = super` finds
//! the selection in the call, and leaves it there for its next member and for its neighbours.

use core::marker::PhantomData;

use super::any_order::{self, NO_KEY};
use super::copies;
use super::fields::{At, Fields, FieldsMut, KeptAdditions, NewFields};
use super::member::{Destination, MemberKind, around};
use super::open::Matches;
use super::reading::Reading;
use super::side::Side;
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Described};
use super::writing::Writing;
use crate::codec::{Call, Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Inspector};

/// An open type with `OF` keys, of which the `N`th is a `K`; or a container of one.
#[diagnostic::on_unimplemented(
    message = "`defined_by` names {OF} keys, and `{Self}` does not hold an open type that takes as many",
    note = "give each variant a tuple, as in `key = (1, 2)`"
)]
pub trait KeyedAt<S: Side, K, const N: usize, const OF: usize> {
    /// What is selected, given what the earlier keys have selected.
    fn __narrow(before: u16, key: &(impl Matches<K> + ?Sized)) -> u16;
}

/// A type that has its `I`th key in a field of type `T`.
pub trait HasKey<const I: usize, T> {
    fn select(before: u16, field: &T) -> u16;
}

/// A member of the kind `Inner` that has the `I`th key of `O`, for the `SLOT`th open member.
/// `FIRST` says that no earlier member has a key for that one.
pub struct Narrows<Inner, O, const I: usize, const SLOT: usize, const FIRST: bool>(
    PhantomData<(Inner, O)>,
);

around!(
    [O: HasKey<I, T>, const I: usize, const SLOT: usize, const FIRST: bool]
    Narrows<Inner, O, I, SLOT, FIRST> where [],
    |place, at, r, selected| {
        let inherited = r.d.context().selected.get();
        let goes_on = Inner::visit(place, at, r, selected);
        if let (true, Some(field)) = (goes_on, place.get()) {
            selected[SLOT] = O::select(if FIRST { inherited } else { selected[SLOT] }, field);
        }
        goes_on
    }
);

/// A member of the kind `Inner` that needs several keys, or is one of them. Where members come in
/// any order it is left to the end, when they are taken in that of the definition.
pub struct Late<Inner>(PhantomData<Inner>);

around!(
    [] Late<Inner> where [],
    |place, at, r, selected| {
        if const { D::ANY_ORDER }
            && let Some(goes_on) = any_order::postpone(r, at, NO_KEY)
        {
            return goes_on;
        }
        Inner::visit(place, at, r, selected)
    }
);

/// A member that is written, and what its own keys make of the selection that its type was given.
pub struct Narrowed<F, G>(pub F, pub G);

/// A member of a type that was given a selection, which it must not disturb.
pub struct Keeping<F>(pub F);

impl<S: Side, F: Fields<S>, G: Fn(u16) -> u16> Fields<S> for Narrowed<F, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], unknown: &mut KeptAdditions<'a>) {
        self.0.mark(at, words, unknown);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        let selected = &w.e.call().selected;
        selected.set(self.1(selected.get()));
        self.0.write::<E, M, ALL>(at, w)
    }

    fn inspect(&self, at: At, wanted: usize, then: Inspector<'_>) -> bool {
        self.0.inspect(at, wanted, then)
    }
}

/// Evaluates `$step`, and gives `$call` the selection that it had before.
macro_rules! keeping {
    ($call:expr, $step:expr) => {{
        let selected = $call.selected.get();
        let result = $step;
        $call.selected.set(selected);
        result
    }};
}

impl<S: Side, F: Fields<S>> Fields<S> for Keeping<F> {
    const LEN: usize = F::LEN;
    const MARKED: bool = F::MARKED;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark<'a>(&'a self, at: At, words: &mut [u64], unknown: &mut KeptAdditions<'a>) {
        self.0.mark(at, words, unknown);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<E: Encoder, M: Strategy, const ALL: bool>(
        &self,
        at: At,
        w: &mut Writing<'_, E, M>,
    ) -> bool {
        keeping!(w.e.call(), self.0.write::<E, M, ALL>(at, w))
    }

    fn inspect(&self, at: At, wanted: usize, then: Inspector<'_>) -> bool {
        self.0.inspect(at, wanted, then)
    }
}

impl<'de, F: FieldsMut<'de>> FieldsMut<'de> for Keeping<F> {
    const LEN: usize = F::LEN;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<D: Decoder<'de>, M: Strategy, const ALL: bool>(
        &mut self,
        at: At,
        r: &mut Reading<'_, 'de, D, M>,
        selected: &mut [u16],
    ) -> bool {
        keeping!(r.d.context(), self.0.fill::<D, M, ALL>(at, r, selected))
    }
}

impl<'de, F: NewFields<'de>> NewFields<'de> for Keeping<F> {
    type Pending = Keeping<F::Pending>;

    #[inline(always)]
    fn blank() -> Self {
        Self(F::blank())
    }

    #[inline(always)]
    fn pending() -> Self::Pending {
        Keeping(F::pending())
    }

    #[inline(always)]
    fn finish(pending: Self::Pending) -> Option<Self> {
        F::finish(pending.0).map(Self)
    }
}

/// The `__write` of a CHOICE that is given a selection.
#[inline]
pub fn write<S: Side, T: Described<S>, E: Encoder, M: Strategy>(
    value: &T,
    e: &mut E,
    u: Usage<'_, M>,
) -> Step {
    keeping!(e.call(), (const { copies::writer::<S, T, E, M>() })(value, e, u.tag, u.c))
}

/// Its `__fill`.
#[inline]
pub fn fill<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    value: &mut T,
    d: &mut D,
    u: Usage<'_, M>,
) -> Step {
    keeping!(d.context(), (const { copies::filler::<T, D, M>() })(value, d, u.tag, u.c))
}

/// Its `__read`.
#[inline]
pub fn read<'de, T: Decode<'de>, D: Decoder<'de>, M: Strategy>(
    d: &mut D,
    u: Usage<'_, M>,
) -> Step<T> {
    keeping!(d.context(), (const { copies::reader::<T, D, M>() })(d, u.tag, u.c))
}

/// The selection when the members with `defined_by = super` map the key to different variants.
const DISPUTED: u16 = u16::MAX - 3;

/// The one selection of all the members with `defined_by = super`.
#[inline]
pub fn agreed<const N: usize>(selections: [u16; N]) -> u16 {
    selections.into_iter().reduce(|a, b| if a == b { a } else { DISPUTED }).unwrap_or(DISPUTED)
}

/// Fails if they have not agreed.
#[inline]
pub fn check_agreed(call: &Call, at: usize) -> Step {
    if call.selected.get() != DISPUTED {
        return Ok(());
    }
    let text = "the members with `defined_by = super` must list the same keys in the same order";
    Err(call.fail(ErrorKind::KeyMismatch, text, at))
}
