//! DEFAULT values: making them, and telling whether a value is one.

use super::{Decode, Decoding, Described, Side};
use crate::codec::{Contents, Context, Found, Step};
use crate::spec::{Constraints, Literal, View};
use crate::types::integer::trim;

/// The DEFAULT of a field of type `T`.
#[diagnostic::on_unimplemented(
    message = "this is not a DEFAULT for a field of type `{T}`",
    note = "write a literal, or a value of the field's type, and derive `PartialEq` for that type"
)]
pub trait Fallback<T> {
    /// Whether `value` is the same abstract value.
    fn equals<S: Side>(&self, value: &T, c: &Constraints<'_>) -> bool
    where
        T: Described<S>;

    fn make<'de>(&self, cx: &Context<'de>) -> Step<T>
    where
        T: Decode<'de>;

    /// Makes `value` the default. One that already is keeps its allocation.
    #[inline]
    fn restore<'de>(&self, cx: &Context<'de>, value: &mut T) -> Step
    where
        T: Decode<'de>,
    {
        // Not by the field's constraints: named bits must come out as a fresh decode has them.
        if !self.equals::<Decoding>(value, Constraints::NONE) {
            *value = self.make(cx)?;
        }
        Ok(())
    }
}

impl<T> Fallback<T> for &'static Literal {
    #[inline(always)]
    fn equals<S: Side>(&self, value: &T, _: &Constraints<'_>) -> bool
    where
        T: Described<S>,
    {
        match (value.__view(), self.view) {
            // An `f32` is compared with what the literal rounds to.
            (View::Real(value), View::Real(literal))
                if T::__SHAPE.field.constraints.width == 32 =>
            {
                (value as f32).to_bits() == (literal as f32).to_bits()
            }
            (view, literal) => view.is(literal, false),
        }
    }

    #[inline(always)]
    fn make<'de>(&self, cx: &Context<'de>) -> Step<T>
    where
        T: Decode<'de>,
    {
        T::__from_literal(cx, self)
    }

    #[inline]
    fn restore<'de>(&self, cx: &Context<'de>, value: &mut T) -> Step
    where
        T: Decode<'de>,
    {
        if self.equals::<Decoding>(value, Constraints::NONE) {
            return Ok(());
        }
        value.__set_to_literal(cx, self)
    }
}

/// A DEFAULT that is an expression.
pub struct Expression<F>(pub F);

#[diagnostic::do_not_recommend]
impl<T: From<V> + PartialEq<V>, V, F: Fn() -> V> Fallback<T> for Expression<F> {
    #[inline(always)]
    fn equals<S: Side>(&self, value: &T, c: &Constraints<'_>) -> bool
    where
        T: Described<S>,
    {
        // `PartialEq` takes -0.0 for 0.0, and counts the trailing zeros of named bits.
        match value.__view() {
            view @ View::Real(_) => view.is(T::from(self.0()).__view(), false),
            view @ View::Bits(_) if c.named_bits => view.is(T::from(self.0()).__view(), true),
            _ => *value == self.0(),
        }
    }

    #[inline(always)]
    fn make<'de>(&self, _: &Context<'de>) -> Step<T>
    where
        T: Decode<'de>,
    {
        Ok(T::from(self.0()))
    }
}

/// The contents of a literal, to be stored as if they had been decoded.
#[inline]
pub fn found<'de, 's>(cx: &'s Context<'de>, literal: &'static Literal) -> Found<'de, 's> {
    let octets = match literal.view {
        View::Text(text) => text.as_bytes(),
        View::Octets(octets) => octets,
        _ => trim(&literal.octets),
    };
    Found { cx, at: 0, contents: Contents::Lent(octets) }
}
