//! BOOLEAN, NULL, REAL and the times.

use crate::allow::Allow;
use crate::codec::{Context, Decoder, Encoder, Step, Time};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Literal, RustKind, Shape, Structure, Tag, View, Wide};
use crate::types::{GeneralizedTime, UtcTime};
use crate::walk::{Decode, Described, Side, Strategy, Usage};

impl<S: Side> Described<S> for bool {
    const __SHAPE: Shape =
        Shape::new(Tag::BOOLEAN, RustKind::Scalar, &const { Constraints::new(Kind::Boolean) });
    const __STRUCTURE: Structure = Structure::Boolean;

    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Boolean(*self)
    }

    #[inline(always)]
    fn __word(&self) -> Option<u64> {
        Some((*self).into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        e.boolean(u.tag, *self);
        Ok(())
    }
}

impl<'de> Decode<'de> for bool {
    blank!(read: false);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        d.boolean(u.tag)
    }

    #[inline(always)]
    fn __set_word(&mut self, word: u64) -> bool {
        *self = word != 0;
        true
    }

    #[inline(always)]
    fn __fill_literal(&mut self, _: &Context<'de>, literal: &'static Literal) -> Step {
        *self = matches!(literal.view, View::Boolean(true));
        Ok(())
    }
}

impl<S: Side> Described<S> for () {
    const __SHAPE: Shape = Shape::NULL;
    const __STRUCTURE: Structure = Structure::Null;

    fn __view(&self) -> View<'_> {
        View::Octets(&[])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        e.null(u.tag);
        Ok(())
    }
}

impl<'de> Decode<'de> for () {
    blank!(read: ());

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        d.null(u.tag)
    }
}

macro_rules! real {
    ($($type:ty, $width:literal;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::new(
                Tag::REAL,
                RustKind::Scalar,
                &const { Constraints { width: $width, ..Constraints::new(Kind::Real) } },
            );
            const __STRUCTURE: Structure = Structure::Real;

            #[inline(always)]
            fn __view(&self) -> View<'_> {
                View::Real(f64::from(*self))
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                e.real(u.tag, u.c, f64::from(*self))
            }
        }

        impl<'de> Decode<'de> for $type {
            blank!(read: 0.0);

            #[inline]
            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                // This width holds it, so the cast is exact.
                d.real(u.tag, u.c).map(|value| value as Self)
            }

            #[inline(always)]
            fn __fill_literal(&mut self, _: &Context<'de>, literal: &'static Literal) -> Step {
                *self = if let View::Real(value) = literal.view { value as Self } else { 0.0 };
                Ok(())
            }
        }
    )*};
}

real!(f32, 32; f64, 64;);

macro_rules! time {
    ($($type:ty, $tag:ident, $utc:literal, $any:literal;)*) => {$(
        impl<S: Side> Described<S> for $type {
            const __SHAPE: Shape = Shape::new(Tag::$tag, RustKind::Time, Constraints::NONE);
            const __STRUCTURE: Structure = Structure::Time($utc, $any);

            fn __view(&self) -> View<'_> {
                View::Integer(Wide::signed(self.instant()))
            }

            fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
                then(Described::<S>::__view(&self.truncated_if(c.whole_seconds)))
            }

            #[inline]
            fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
                let mut text = [0; 32];
                let len = self.truncated_if(u.c.whole_seconds).to_text(E::RULES.demands_utc(), &mut text);
                let len = len.map_err(|fault| e.fail(ErrorKind::Constraint, fault.reason()))?;
                e.time(u.tag, &text[..len]);
                Ok(())
            }
        }

        impl<'de> Decode<'de> for $type {
            blank!(read: Self::EPOCH);

            #[inline]
            fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
                let (at, time): (_, Self) = (d.position(), d.time(u.tag)?);
                if u.c.whole_seconds && time.has_fraction() {
                    let text = "the time has a fraction of a second";
                    d.context().tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, text, at)?;
                }
                Ok(time)
            }
        }
    )*};
}

time!(UtcTime, UTC_TIME, 13, 17; GeneralizedTime, GENERALIZED_TIME, 25, 29;);
