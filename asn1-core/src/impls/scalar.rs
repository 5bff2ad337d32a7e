//! BOOLEAN, NULL, REAL and the times.

use crate::codec::{Context, Decoder, Encoder, Step, Time};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Holder, Kind, Literal, Node, Shape, Tag, View};
use crate::types::{GeneralizedTime, UtcTime};
use crate::walk::{Decode, Described, Encode, Side};

impl<S: Side> Described<S> for bool {
    const __SHAPE: Shape =
        Shape::new(Tag::BOOLEAN, Holder::Scalar, &const { Constraints::new(Kind::Boolean) });

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Boolean(*self)
    }
}

impl Encode for bool {
    const __NODE: Node = Node::Boolean;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, _: &Constraints<'_>) -> Step {
        e.boolean(tag, *self);
        Ok(())
    }
}

impl<'de> Decode<'de> for bool {
    placeholder!(false);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, _: &Constraints<'_>) -> Step<Self> {
        d.boolean(tag)
    }

    #[inline(always)]
    fn __from_literal(_: &Context<'de>, literal: &'static Literal) -> Step<Self> {
        Ok(matches!(literal.view, View::Boolean(true)))
    }
}

impl<S: Side> Described<S> for () {
    const __SHAPE: Shape = Shape::NULL;
}

impl Encode for () {
    const __NODE: Node = Node::Null;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, _: &Constraints<'_>) -> Step {
        e.null(tag);
        Ok(())
    }
}

impl<'de> Decode<'de> for () {
    placeholder!(());

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, _: &Constraints<'_>) -> Step {
        d.null(tag)
    }
}

macro_rules! real {
    ($($type:ty, $width:literal;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::new(
                Tag::REAL,
                Holder::Scalar,
                &const { Constraints { width: $width, ..Constraints::new(Kind::Real) } },
            );

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Real(f64::from(*self))
            }
        }

        impl Encode for $type {
            const __NODE: Node = Node::Real;

            #[inline]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
                e.real(tag, c, f64::from(*self))
            }
        }

        impl<'de> Decode<'de> for $type {
            placeholder!(0.0);

            #[inline]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
                // Already rounded to this width, so the cast is exact.
                d.real(tag, c).map(|value| value as Self)
            }

            #[inline(always)]
            fn __from_literal(_: &Context<'de>, literal: &'static Literal) -> Step<Self> {
                Ok(if let View::Real(value) = literal.view { value as Self } else { 0.0 })
            }
        }
    )*};
}

real!(f32, 32; f64, 64;);

macro_rules! time {
    ($($type:ty, $tag:ident, $utc:literal, $any:literal;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::plain(Tag::$tag);
        }

        impl Encode for $type {
            const __NODE: Node = Node::Time($utc, $any);

            #[inline]
            fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, _: &Constraints<'_>) -> Step {
                let mut text = [0; 32];
                let len = self.to_text(E::RULES.demands_utc(), &mut text);
                let len = len.map_err(|fault| e.fail(ErrorKind::Constraint, fault.reason()))?;
                e.time(tag, &text[..len]);
                Ok(())
            }
        }

        impl<'de> Decode<'de> for $type {
            #[inline]
            fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, _: &Constraints<'_>) -> Step<Self> {
                d.time(tag)
            }
        }
    )*};
}

time!(UtcTime, UTC_TIME, 13, 17; GeneralizedTime, GENERALIZED_TIME, 25, 29;);
