//! Open types, whose variant a key selects.
//!
//! The struct that holds both turns the key into a variant's index and leaves that in the call.
//! So the key passes through any container without the container knowing of it.

use core::marker::PhantomData;

use super::choice::Begun;
use super::fields::{At, Fields, KeptAdditions};
use super::member::{Destination, MemberKind, around};
use super::reading::Reading;
use super::side::{Decoding, Side};
use super::strategy::{Inlined, Strategy, Usage};
use super::traits::Decode;
use super::value::{self, descend_reading, descend_writing, step};
use super::writing::Writing;
use crate::codec::{Decoder, Encoder, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Head, Inspector, Table, Tag};

/// What a key selects when no variant lists it.
const UNKNOWN: u16 = u16::MAX;

/// What an open type with `key = ()` selects to write its variant at `index` of `len`. With one
/// type that is always the one, and with several the `unknown` variant may stand too.
#[inline(always)]
pub(super) const fn keyless(index: usize, len: usize) -> u16 {
    match len {
        1 => 0,
        _ if index < len => index as u16,
        _ => UNKNOWN,
    }
}

/// What an `absent` variant holds.
pub const ABSENT: PhantomData<()> = PhantomData;

/// A field that can be compared with keys of type `K`.
#[diagnostic::on_unimplemented(
    message = "a key field of type `{Self}` cannot be compared with keys of type `{K}`",
    note = "name the type of the keys on the enum, as in `#[asn1(open = {Self})]`"
)]
pub trait Matches<K> {
    fn matches(&self, key: K) -> bool;
}

#[diagnostic::do_not_recommend]
impl<K: PartialEq<F>, F: ?Sized> Matches<K> for F {
    #[inline(always)]
    fn matches(&self, key: K) -> bool {
        key == *self
    }
}

/// An open type with keys of type `K`, or a container of one.
#[diagnostic::on_unimplemented(
    message = "`defined_by` needs an open type, and `{Self}` does not hold one",
    note = "mark the enum `#[asn1(open)]` and give its variants a `key`, or remove `defined_by`"
)]
pub trait Keyed<S: Side, K> {
    fn __select(key: &(impl Matches<K> + ?Sized)) -> u16;
}

/// A member that is written, and the variant that its key selects.
pub struct Chosen<F>(pub F, pub u16);

impl<S: Side, F: Fields<S>> Fields<S> for Chosen<F> {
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
        w.e.call().selected.set(self.1);
        self.0.write::<E, M, ALL>(at, w)
    }

    fn inspect(&self, at: At, wanted: usize, then: Inspector<'_>) -> bool {
        self.0.inspect(at, wanted, then)
    }
}

/// A member of the kind `Inner` that is the key, of type `K`, of the `SLOT`th open member, an `O`.
pub struct KeyOf<Inner, O, K, const SLOT: usize>(PhantomData<(Inner, O, K)>);

/// The `SLOT`th open member, of the kind `Inner`.
pub struct DefinedBy<Inner, const SLOT: usize>(PhantomData<Inner>);

around!(
    [O: Keyed<Decoding, K>, K, const SLOT: usize] KeyOf<Inner, O, K, SLOT> where [T: Matches<K>],
    |place, at, r, selected| {
        Inner::visit(place, at, r, selected) && {
            if let Some(key) = place.get() {
                selected[SLOT] = O::__select(key);
            }
            true
        }
    }
);
around!(
    [const SLOT: usize] DefinedBy<Inner, SLOT> where [],
    |place, at, r, selected| {
        if const { D::ANY_ORDER }
            && let Some(goes_on) = super::any_order::postpone(r, at, selected[SLOT])
        {
            return goes_on;
        }
        r.d.context().selected.set(selected[SLOT]);
        Inner::visit(place, at, r, selected)
    }
);

/// Checks that the key selects the variant at `index` of `len`.
#[inline(always)]
pub(super) fn expect<E: Encoder>(e: &E, index: usize, len: u16) -> Step {
    let variant = if index < len.into() { index as u16 } else { UNKNOWN };
    e.call().check_selected(variant, e.position())
}

step! {
    /// Begins the variant at `index`. If `bare`, it is a whole message.
    pub(super) fn begin_writing<E: Encoder, M>(
        e: &mut E,
        table: (&'static Head, Option<&'static Table>),
        names: &'static str,
        index: usize,
        bare: bool,
    ) -> Begun<E::Level, M> {
        let mut begun = Begun::new(table, names, index);
        if begun.is_known() {
            if expect(e, index, table.0.len).is_err() {
                begun.blame(e.call());
                return begun.failed();
            }
            if descend_writing(e).is_err() {
                return begun.failed();
            }
            // XER names the type of the value even where it is a whole message.
let bare = bare && const { !E::RULES.is_xml() };
begun.level = if bare { None } else { Some(e.begin_open()) };
            begun.begin_explicit(e);
        } else {
            // Under a known key, the `unknown` variant may be written only with bytes that
            // `BAD_OPEN_TYPES` kept.
            begun.usage.c = Constraints::open(bare, e.call().selected.get() != UNKNOWN);
        }
        begun
    }
}

step! {
    pub(super) fn end_writing<E: Encoder, M>(
        e: &mut E,
        begun: &mut Begun<E::Level, M>,
        written: Step,
    ) -> Step {
        if !begun.is_known() {
            return written;
        } else if written.is_err() {
            return Err(begun.blame(e.call()));
        }
        begun.end_explicit(e);
        if let Some(level) = begun.level.take() {
            e.end_open(level);
        }
        *e.depth() += 1;
        // The value may hold open types of its own, and the next element of a list needs ours.
        e.call().selected.set(begun.index as u16);
        Ok(())
    }
}

step! {
    /// Begins the variant that the key has selected.
    pub(super) fn begin_reading<'de, D: Decoder<'de>, M>(
        d: &mut D,
        table: (&'static Head, Option<&'static Table>),
        names: &'static str,
        bare: bool,
    ) -> Begun<D::Level, M> {
        let mut begun = Begun::new(table, names, d.context().selected.get().min(table.0.len).into());
        if begun.is_known() {
            if descend_reading(d).is_err() {
                return begun.failed();
            }
            let bare = bare && const { !D::RULES.is_xml() };
begun.level = if bare { None } else { d.begin_open().ok() };
            if (!bare && begun.level.is_none()) || begun.enter_explicit(d).is_err() {
                begun.blame(d.context());
                return begun.failed();
            }
        } else if bare {
            begun.usage.c = Constraints::BARE_OPEN;
        }
        begun
    }
}

step! {
    pub(super) fn end_reading<'de, D: Decoder<'de>, M>(
        d: &mut D,
        begun: &mut Begun<D::Level, M>,
        read: Step,
    ) -> Step {
        if !begun.is_known() {
            return read;
        }
        if read.is_ok()
            && begun.leave_explicit(d).is_ok()
            && begun.level.take().is_none_or(|level| d.end_open(level).is_ok())
        {
            *d.depth() += 1;
            d.context().selected.set(begun.index as u16);
            return Ok(());
        }
        Err(begun.blame(d.context()))
    }
}

/// What the `unknown` variant holds in place of a value that did not decode.
#[cold]
#[inline(never)]
pub fn refused<'de, T: Decode<'de>, D: Decoder<'de>>(d: &mut D, bare: bool) -> Step<T> {
    value::read(d, Usage::<Inlined>::new(Tag::NONE, Constraints::open(bare, true)))
}

/// The error for an `absent` variant in a place that needs a value.
#[inline]
pub(super) fn refuse_absent<E: Encoder>(e: &E) -> Fail {
    let text = "this variant stands for an absent value, and here one must be present";
    e.fail(ErrorKind::MissingField, text)
}

#[inline(always)]
pub fn refuse_key<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::UnknownKey, "no variant has this key, and there is no `unknown` variant")
}

#[inline(always)]
pub(super) fn refuse_present<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::KeyMismatch, "a value is present, and its key allows none")
}

#[inline(always)]
pub(super) fn refuse_missing<'de, D: Decoder<'de>>(d: &D) -> Fail {
    d.fail(ErrorKind::MissingField, "the value is absent, and its key requires one")
}
