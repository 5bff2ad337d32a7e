//! The variants of an open type that stand for a value that is not sent.

use super::derived::{is_absent, keeps_unknown, refuse_key};
use super::fields::NewFields;
use super::open;
use super::side::Side;
use super::traits::{Builder, Decode, Described, Visitor};
use super::variant::Index;
use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;

/// Tells whether the variant of an open type is sent.
struct IsPresent;

impl Visitor for IsPresent {
    type Output = bool;

    #[inline(always)]
    fn variant(self, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn value<S: Side, T: Described<S> + ?Sized>(self, _: usize, value: &T) -> bool {
        value.__is_present()
    }
}

#[inline(always)]
pub(super) fn is_present<S: Side, T: Described<S> + ?Sized>(value: &T) -> bool {
    if const { T::__FLAGS.optional } { value.__fields(IsPresent) } else { !T::__FLAGS.phantom }
}

/// Checks that the key of an open type selects the variant that is not sent.
#[inline]
pub(super) fn write_absent<S: Side, T: Described<S> + ?Sized, E: Encoder>(
    value: &T,
    e: &mut E,
) -> Step {
    value.__validate(e.call(), e.position())?;
    open::expect(e, value.__fields(Index), T::__TABLE.head.len)
}

/// Builds the variant of an open type that its key selects, for a value that is not sent.
struct Absent<'a, D>(&'a mut D, usize);

impl<'de, D: Decoder<'de>, V: Decode<'de>> Builder<'de, V> for Absent<'_, D> {
    type Output = Step<V>;

    fn index(&self) -> usize {
        self.1
    }

    fn value<T: Decode<'de>>(self, _: usize, make: impl FnOnce(T) -> V) -> Step<V> {
        T::__absent(self.0).map(make)
    }

    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        self,
        _: usize,
        _: impl FnOnce(F) -> V,
    ) -> Step<V> {
        Err(open::refuse_missing(self.0))
    }

    fn unit(self) -> Step<V> {
        if is_absent::<V>(self.1) {
            Ok(V::__unit(self.1))
        } else {
            Err(open::refuse_missing(self.0))
        }
    }
}

#[inline]
pub(super) fn absent<'de, T: Decode<'de>, D: Decoder<'de>>(d: &mut D) -> Step<T> {
    if const { !T::__FLAGS.optional } {
        return Err(d.fail(ErrorKind::MissingField, "a required value is absent"));
    }
    let selected = usize::from(d.context().selected.get());
    if !keeps_unknown::<T>() && selected >= T::__TABLE.entries.len() {
        return Err(refuse_key::<T, D>(d));
    }
    let value = T::__build(Absent(d, selected.min(T::__TABLE.entries.len())))?;
    value.__validate(d.context(), d.position()).map(|()| value)
}
