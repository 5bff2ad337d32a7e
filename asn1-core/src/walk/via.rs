//! Types that are encoded as another type.

use core::marker::PhantomData;

use super::layout;
use super::member::{Destination, MemberKind, Pending};
use super::reading::Reading;
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Decoding, Described, Side};
use super::value;
use crate::codec::{Decoder, Encoder, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Layout, Shape, Structure, TypeFlags, View};

const REFUSED: &str = "the conversion that `via` names refused the value";

/// The value itself converts.
pub struct Direct;

/// The value is an `Option` of what converts.
pub struct Inside;

/// A reference that converts to `W`. `How` is inferred, and tells the impls apart.
#[diagnostic::on_unimplemented(
    message = "`via = {W}` needs a conversion from `{Self}`",
    note = "implement `From<{Self}>` or `TryFrom<{Self}>` for `{W}`"
)]
pub trait ToWire<W, How>: Copy {
    type Wire;

    /// Whether the value is present, if that is known without converting it.
    fn is_some(self) -> Option<bool> {
        None
    }

    fn to_wire(self) -> Option<Self::Wire>;
}

#[diagnostic::do_not_recommend]
impl<'a, F: ?Sized, W: TryFrom<&'a F>> ToWire<W, Direct> for &'a F {
    type Wire = W;

    #[inline]
    fn to_wire(self) -> Option<W> {
        W::try_from(self).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<'a, F, W: TryFrom<&'a F>> ToWire<W, Inside> for &'a Option<F> {
    type Wire = Option<W>;

    #[inline]
    fn is_some(self) -> Option<bool> {
        Some(Option::is_some(self))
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
    type Wire;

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

/// A reference `F` to a value that is encoded as `W`.
pub struct Outgoing<F, W, How>(pub F, PhantomData<fn() -> (W, How)>);

impl<F, W, How> Outgoing<F, W, How> {
    #[inline(always)]
    pub const fn new(reference: F) -> Self {
        Self(reference, PhantomData)
    }
}

impl<S: Side, F: ToWire<W, How, Wire: Described<S>>, W, How> Described<S> for Outgoing<F, W, How> {
    const __SHAPE: Shape = Shape { literals: false, ..F::Wire::__SHAPE };
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..F::Wire::__FLAGS };
    const __BLANK: Option<usize> = None;
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, F::Wire>()];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        // A conversion can make a value that holds its own type without a list or a pointer.
        e.call().check_stack(e.position())?;
        value::write(&self.0.to_wire().ok_or_else(|| e.fail(ErrorKind::Rejected, REFUSED))?, e, u)
    }

    #[inline]
    fn __is_present(&self) -> bool {
        let converted = || self.0.to_wire().is_none_or(|wire| wire.__is_present());
        !F::Wire::__FLAGS.optional || self.0.is_some().unwrap_or_else(converted)
    }

    fn __write_absent<E: Encoder>(&self, _: &mut E) -> Step {
        Ok(())
    }

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.0.to_wire().is_some_and(|wire| wire.__inspect(c, then))
    }
}

/// Lets a type that is decoded be compared as `W`, though it need not convert to that.
/// `(&Probe(..)).comparable()` finds the method of `Converts` if it can, and else that of `Opaque`.
pub struct Probe<F, W>(pub F, pub PhantomData<W>);

pub trait Converts<F, W, How> {
    fn comparable(&self) -> Outgoing<F, W, How>;
}

impl<F: ToWire<W, How>, W, How> Converts<F, W, How> for Probe<F, W> {
    fn comparable(&self) -> Outgoing<F, W, How> {
        Outgoing(self.0, PhantomData)
    }
}

pub trait Opaque {
    fn comparable(&self) -> Incomparable {
        Incomparable
    }
}

impl<F, W> Opaque for &Probe<F, W> {}

/// Stands for a value of which only `==` can tell whether it is a DEFAULT.
pub struct Incomparable;

impl<S: Side> Described<S> for Incomparable {
    const __SHAPE: Shape = Shape::NULL;
    const __STRUCTURE: Structure = Structure::Null;
}

/// A value `F` that is decoded as `W`.
pub struct Incoming<F, W, How>(pub F, pub PhantomData<fn() -> (W, How)>);

impl<F: FromWire<W, How, Wire: Described<Decoding>>, W, How> Described<Decoding>
    for Incoming<F, W, How>
{
    const __SHAPE: Shape = Shape { literals: false, ..F::Wire::__SHAPE };
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..F::Wire::__FLAGS };
    const __BLANK: Option<usize> = None;
    const __STRUCTURE: Structure = Structure::Same;
}

impl<F: FromWire<W, How>, W, How> Incoming<F, W, How> {
    #[inline(always)]
    pub const fn new(value: F) -> Self {
        Self(value, PhantomData)
    }

    #[inline]
    fn convert<'de, D: Decoder<'de>>(d: &D, at: usize, wire: F::Wire) -> Step<Self> {
        let value = F::from_wire(wire).map(Self::new);
        value.ok_or_else(|| d.context().fail(ErrorKind::Rejected, REFUSED, at))
    }
}

impl<'de, F: FromWire<W, How, Wire: Decode<'de>>, W, How> Decode<'de> for Incoming<F, W, How> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        let at = d.position();
        d.context().check_stack(at)?;
        let wire = value::read(d, u)?;
        Self::convert(d, at, wire)
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        let wire = F::Wire::__absent(d)?;
        Self::convert(d, d.position(), wire)
    }
}

/// The kind of a member that is decoded as `V`, an [`Incoming`] of the kind `Inner`.
pub struct Converted<Inner, V>(PhantomData<(Inner, V)>);

impl<'de, F, W, How, Inner: MemberKind<'de, Incoming<F, W, How>>> MemberKind<'de, F>
    for Converted<Inner, Incoming<F, W, How>>
{
    fn blank() -> F {
        Inner::blank().0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>, M: Strategy, P: Destination<F>>(
        r: &mut Reading<'_, 'de, D, M>,
        place: &mut P,
        c: &'static Constraints<'static>,
    ) -> Step {
        let mut pending = Pending(None);
        Inner::read(r, &mut pending, c)?;
        pending.0.into_iter().for_each(|new: Incoming<F, W, How>| place.set(new.0));
        Ok(())
    }
}
