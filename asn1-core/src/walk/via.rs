//! Types that are encoded as another type.

use core::marker::PhantomData;

use super::{Decode, Decoding, Described, Encode, Encoding, layout};
use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Layout, Node, Shape, Tag, Traits};

const REFUSED: &str = "the conversion that `via` names refused the value";

/// A value `F` that is encoded as `W`. `How` is inferred, and tells the impls apart.
pub struct Via<F, W, How>(pub F, PhantomData<fn() -> (W, How)>);

impl<F, W, How> Via<F, W, How> {
    #[inline(always)]
    pub const fn new(value: F) -> Self {
        Self(value, PhantomData)
    }
}

/// The value itself converts.
pub struct Direct;

/// The value is an `Option` of what converts.
pub struct Inside;

/// A reference that converts to `W`.
#[diagnostic::on_unimplemented(
    message = "`via = {W}` needs a conversion from `{Self}`",
    note = "implement `From<{Self}>` or `TryFrom<{Self}>` for `{W}`"
)]
pub trait ToWire<W, How>: Copy {
    type Wire: Encode;

    fn is_present(self) -> bool;

    fn to_wire(self) -> Option<Self::Wire>;
}

#[diagnostic::do_not_recommend]
impl<'a, F: ?Sized, W: Encode + TryFrom<&'a F>> ToWire<W, Direct> for &'a F {
    type Wire = W;

    #[inline]
    fn is_present(self) -> bool {
        !W::__TRAITS.optional || self.to_wire().is_none_or(|wire: W| wire.__is_present())
    }

    #[inline]
    fn to_wire(self) -> Option<W> {
        W::try_from(self).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, F, W: Encode + TryFrom<&'a F>> ToWire<W, Inside> for &'a Option<F> {
    type Wire = Option<W>;

    #[inline]
    fn is_present(self) -> bool {
        self.is_some()
    }

    #[inline]
    fn to_wire(self) -> Option<Option<W>> {
        self.as_ref().map(W::try_from).transpose().ok()
    }
}

/// A type that converts from `W`.
#[diagnostic::on_unimplemented(
    message = "`via = {W}` needs a conversion to `{Self}`",
    note = "implement `From<{W}>` or `TryFrom<{W}>` for `{Self}`"
)]
pub trait FromWire<W, How>: Sized {
    type Wire: Described<Decoding>;

    fn from_wire(wire: Self::Wire) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<F: TryFrom<W>, W: Described<Decoding>> FromWire<W, Direct> for F {
    type Wire = W;

    #[inline]
    fn from_wire(wire: W) -> Option<Self> {
        F::try_from(wire).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<F: TryFrom<W>, W: Described<Decoding>> FromWire<W, Inside> for Option<F> {
    type Wire = Option<W>;

    #[inline]
    fn from_wire(wire: Option<W>) -> Option<Self> {
        wire.map(F::try_from).transpose().ok()
    }
}

const fn converted(mut shape: Shape) -> Shape {
    shape.literals = false;
    shape
}

impl<F: ToWire<W, How>, W, How> Described<Encoding> for Via<F, W, How> {
    const __SHAPE: Shape = converted(F::Wire::__SHAPE);
    const __TRAITS: Traits = Traits { octet: false, ..F::Wire::__TRAITS };
}

impl<F: ToWire<W, How>, W, How> Encode for Via<F, W, How> {
    const __NODE: Node = Node::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<F::Wire>()];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        // A conversion can make a value that holds its own type without a list or a pointer.
        e.call().check_stack(e.position())?;
        self.0.to_wire().ok_or_else(|| e.fail(ErrorKind::Rejected, REFUSED))?.__write(e, tag, c)
    }

    #[inline]
    fn __is_present(&self) -> bool {
        self.0.is_present()
    }
}

impl<F: FromWire<W, How>, W, How> Described<Decoding> for Via<F, W, How> {
    const __SHAPE: Shape = converted(F::Wire::__SHAPE);
    const __TRAITS: Traits = Traits { octet: false, ..F::Wire::__TRAITS };
}

impl<F: FromWire<W, How>, W, How> Via<F, W, How> {
    #[inline]
    fn convert<'de, D: Decoder<'de>>(d: &D, at: usize, wire: F::Wire) -> Step<Self> {
        F::from_wire(wire)
            .map(Self::new)
            .ok_or_else(|| d.context().fail(ErrorKind::Rejected, REFUSED, at))
    }
}

impl<'de, F: FromWire<W, How, Wire: Decode<'de>>, W, How> Decode<'de> for Via<F, W, How> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        let at = d.position();
        d.context().check_stack(at)?;
        let wire = F::Wire::__read(d, tag, c)?;
        Self::convert(d, at, wire)
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        let wire = F::Wire::__absent(d)?;
        Self::convert(d, d.position(), wire)
    }
}

/// A field's DEFAULT is a value of the field's own type, so it compares and converts as that.
impl<F: PartialEq, W, How> PartialEq for Via<F, W, How> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
