//! A DEFAULT that is a literal, on its way through named types to the value that stores it.

use super::traits::{Builder, Decode, VisitorMut};
use super::{default, value};
use crate::codec::{Context, Step};
use crate::spec::Literal;

/// Gives a literal to a named type, or to an `integer` enum.
struct FromLiteral<'a, 'de>(&'a Context<'de>, &'static Literal);

impl<'de, V> Builder<'de, V> for FromLiteral<'_, 'de> {
    type Output = Step<V>;

    #[inline(always)]
    fn number<T: Decode<'de>>(self, make: impl FnOnce(T) -> Option<V>) -> Step<V> {
        let mut value = T::__blank();
        value.__fill_literal(self.0, self.1)?;
        make(value).ok_or_else(|| value::unnamed_number(self.0, 0))
    }
}

impl<'de> VisitorMut<'de> for FromLiteral<'_, 'de> {
    type Output = Step;

    #[inline(always)]
    fn value<T: Decode<'de>>(self, _: usize, value: &mut T) -> Step {
        value.__fill_literal(self.0, self.1)
    }
}

#[inline]
pub(super) fn fill<'de, T: Decode<'de>>(
    value: &mut T,
    cx: &Context<'de>,
    literal: &'static Literal,
) -> Step {
    if const { !T::__STRUCTURE.is_derived() } {
        return value.__store(default::contents_of(cx, literal));
    } else if !T::__REBUILT {
        return value.__fields_mut(FromLiteral(cx, literal));
    }
    *value = T::__build(FromLiteral(cx, literal))?;
    Ok(())
}
