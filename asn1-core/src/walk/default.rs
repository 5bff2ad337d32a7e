//! DEFAULT values: making them, and telling whether a value is one.

use super::{Decode, Decoding, Described, Side};
use crate::codec::{Contents, Context, Found, Step};
use crate::error::ErrorKind;
use crate::spec::{Charset, Constraints, Kind, Literal, View};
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

    fn make<'de>(&self, cx: &Context<'de>, c: &Constraints<'_>, at: usize) -> Step<T>
    where
        T: Decode<'de>;

    /// Makes `value` the default. A string that already is keeps its allocation.
    #[inline]
    fn restore<'de>(&self, cx: &Context<'de>, c: &Constraints<'_>, at: usize, value: &mut T) -> Step
    where
        T: Decode<'de>,
    {
        // Other values can be equal and yet differ, as two spellings of a time do.
        let is_string = matches!(value.__view(), View::Text(_) | View::Octets(_));
        if !(is_string && self.equals::<Decoding>(value, c)) {
            *value = self.make(cx, c, at)?;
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
    fn make<'de>(&self, cx: &Context<'de>, _: &Constraints<'_>, _: usize) -> Step<T>
    where
        T: Decode<'de>,
    {
        T::__from_literal(cx, self)
    }

    #[inline]
    fn restore<'de>(&self, cx: &Context<'de>, _: &Constraints<'_>, _: usize, value: &mut T) -> Step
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
            view => *value == self.0() && admits(c, view),
        }
    }

    #[inline(always)]
    fn make<'de>(&self, cx: &Context<'de>, c: &Constraints<'_>, at: usize) -> Step<T>
    where
        T: Decode<'de>,
    {
        let value = T::from(self.0());
        if !admits(c, value.__view()) {
            return Err(cx.fail(ErrorKind::Constraint, "the DEFAULT breaks the constraint", at));
        }
        Ok(value)
    }
}

/// The range or size check for an expression, which the compiler could not make.
#[inline(always)]
fn admits(c: &Constraints<'_>, value: View<'_>) -> bool {
    match (value, c.kind) {
        (View::Integer(number), Kind::Integer) => c.permits(number),
        (View::Octets(octets), Kind::Octets) => c.permits_size(octets.len()),
        (View::Text(text), Kind::Text) if !matches!(c.charset, Charset::Octets) => {
            c.permits_size(text.chars().count())
        }
        _ => true,
    }
}

/// The DEFAULT of a SET OF, and the comparison that disregards order.
pub struct Unordered<F, C>(pub Expression<F>, pub C);

#[diagnostic::do_not_recommend]
impl<T: From<V> + PartialEq<V>, V, F: Fn() -> V, C: Fn(&T, &T) -> bool> Fallback<T>
    for Unordered<F, C>
{
    #[inline]
    fn equals<S: Side>(&self, value: &T, _: &Constraints<'_>) -> bool {
        self.1(value, &T::from(self.0.0()))
    }

    #[inline]
    fn make<'de>(&self, cx: &Context<'de>, c: &Constraints<'_>, at: usize) -> Step<T>
    where
        T: Decode<'de>,
    {
        self.0.make(cx, c, at)
    }
}

/// Whether each element is in both equally often.
pub fn same_set<I>(value: I, default: I) -> bool
where
    I: ExactSizeIterator<Item: PartialEq> + Clone,
{
    same_set_by(value, default, PartialEq::eq)
}

/// The same, where `is` says whether an element is a given one of the default.
pub(crate) fn same_set_by<I: ExactSizeIterator + Clone>(
    value: I,
    default: I,
    is: impl Fn(&I::Item, &I::Item) -> bool,
) -> bool {
    let count = |all: &I, item: &I::Item| all.clone().filter(|each| is(each, item)).count();
    value.len() == default.len()
        && default.clone().all(|item| count(&value, &item) == count(&default, &item))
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
