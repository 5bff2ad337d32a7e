//! `Real`.

use crate::codec::{Context, Decoder, Encoder, Step, exact_real};
use crate::spec::{Constraints, Kind, Literal, RustKind, Shape, Structure, Tag, View};
use crate::types::Real;
use crate::walk::{Decode, Described, Side, Strategy, Usage};

impl<S: Side> Described<S> for Real {
    const __SHAPE: Shape =
        Shape::new(Tag::REAL, RustKind::Scalar, &const { Constraints::new(Kind::Real) });
    const __STRUCTURE: Structure = Structure::Real;

    fn __view(&self) -> View<'_> {
        self.as_float().map_or(View::Octets(self.as_bytes()), View::Real)
    }

    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        exact_real::write(e, u.tag, u.c, self)
    }
}

impl<'de> Decode<'de> for Real {
    blank!(read: Self::default());

    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        exact_real::read(d, u.tag, u.c)
    }

    fn __fill_literal(&mut self, _: &Context<'de>, literal: &'static Literal) -> Step {
        *self = if let View::Real(value) = literal.view { value.into() } else { Self::default() };
        Ok(())
    }
}
