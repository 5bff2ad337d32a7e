//! Values that are converted from the type that is decoded: the other half of `via`.

use core::cmp::Ordering;
use core::fmt::Display;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::member::{Destination, MemberKind, Pending};
use super::reading::Reading;
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Decoding, Described};
use super::value;
use super::via::{Because, Direct, Inferred, Inside, Refusal, Refused, shape_as};
use crate::codec::{Decoder, Step};
use crate::spec::{Constraints, Shape, Structure, TypeFlags};

/// A conversion to an `F`: [`Via`], `Each`, or for `with` the type that has the field.
pub trait Conversion<F, How> {
    /// Those of the type that is decoded.
    const SHAPE: Shape;
    const FLAGS: TypeFlags;
}

pub trait Converts<'de, F, How>: Conversion<F, How> {
    fn read<D: Decoder<'de>>(d: &mut D, wire: impl Wire) -> Step<F>;
}

/// Gives the value that is to be converted: a `Usage` decodes it, and `()` says that it is absent.
pub trait Wire: Sized {
    fn get<'de, W: Decode<'de>>(self, d: &mut impl Decoder<'de>) -> Step<W>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convert<'de, W: Decode<'de>, F, R: Refusal>(
        self,
        d: &mut impl Decoder<'de>,
        convert: impl FnOnce(W) -> Result<F, R>,
    ) -> Step<F> {
        let at = d.position();
        convert(self.get(d)?).map_err(|refusal| refusal.fail(d.context(), at))
    }
}

impl<M: Strategy> Wire for Usage<'_, M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get<'de, W: Decode<'de>>(self, d: &mut impl Decoder<'de>) -> Step<W> {
        d.context().check_stack(d.position())?;
        value::read(d, self)
    }
}

impl Wire for () {
    fn get<'de, W: Decode<'de>>(self, d: &mut impl Decoder<'de>) -> Step<W> {
        W::__absent(d)
    }
}

/// The conversion by `TryFrom<W>`.
pub struct Via<W>(PhantomData<W>);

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

impl<F: FromWire<W, How, Wire: Described<Decoding>>, W, How> Conversion<F, How> for Via<W> {
    const SHAPE: Shape = F::Wire::__SHAPE;
    const FLAGS: TypeFlags = F::Wire::__FLAGS;
}

impl<'de, F: FromWire<W, How, Wire: Decode<'de>>, W, How> Converts<'de, F, How> for Via<W> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<D: Decoder<'de>>(d: &mut D, wire: impl Wire) -> Step<F> {
        wire.convert(d, |wire| F::from_wire(wire).ok_or(Refused))
    }
}

/// A module's `decode`, which makes an `F` of a `W`.
#[diagnostic::on_unimplemented(
    message = "the module of `with` has no `decode` for a `{F}`",
    note = "write `fn decode(wire: W) -> Result<{F}, E>`, where `W` has a codec and `E: Display`"
)]
pub trait Decodes<F, W, How> {
    type Wire;

    fn decode(self, wire: Self::Wire) -> Result<F, impl Refusal>;
}

#[diagnostic::do_not_recommend]
impl<F, W, E: Display, G: Fn(W) -> Result<F, E>> Decodes<F, W, Direct> for G {
    type Wire = W;

    #[inline]
    fn decode(self, wire: W) -> Result<F, impl Refusal> {
        self(wire).map_err(Because)
    }
}

#[diagnostic::do_not_recommend]
impl<F, W, E: Display, G: Fn(W) -> Result<F, E>> Decodes<Option<F>, W, Inside> for G {
    type Wire = Option<W>;

    #[inline]
    fn decode(self, wire: Option<W>) -> Result<Option<F>, impl Refusal> {
        wire.map(self).transpose().map_err(Because)
    }
}

/// The type that is decoded for an `F` that has this `decode`.
pub const fn wire_of<F, G: Decodes<F, W, How>, W, How>(_decode: &G) -> Inferred<G::Wire> {
    Inferred::new()
}

/// [`Converts::read`] for a module.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_with<'de, F, G: Decodes<F, W, How, Wire: Decode<'de>>, W, How>(
    d: &mut impl Decoder<'de>,
    wire: impl Wire,
    decode: G,
) -> Step<F> {
    wire.convert(d, |wire| decode.decode(wire))
}

/// A value `F` that is decoded by the conversion `C`.
pub struct Incoming<F, C, How>(pub F, pub PhantomData<fn() -> (C, How)>);

impl<F, C, How> Incoming<F, C, How> {
    #[inline(always)]
    pub const fn new(value: F) -> Self {
        Self(value, PhantomData)
    }
}

impl<F, C: Conversion<F, How>, How> Described<Decoding> for Incoming<F, C, How> {
    const __SHAPE: Shape = shape_as(C::SHAPE);
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..C::FLAGS };
    const __BLANK: Option<usize> = None;
    const __STRUCTURE: Structure = Structure::Same;
}

impl<'de, F, C: Converts<'de, F, How>, How> Decode<'de> for Incoming<F, C, How> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        C::read(d, u).map(Self::new)
    }

    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        C::read(d, ()).map(Self::new)
    }
}

// A set of converted elements finds its duplicates by the values that they became.
impl<F: PartialEq, C, How> PartialEq for Incoming<F, C, How> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<F: Eq, C, How> Eq for Incoming<F, C, How> {}

impl<F: Ord, C, How> PartialOrd for Incoming<F, C, How> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<F: Ord, C, How> Ord for Incoming<F, C, How> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<F: Hash, C, How> Hash for Incoming<F, C, How> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// The kind of a member that is decoded as `V`, an [`Incoming`] of the kind `Inner`.
pub struct Converted<Inner, V>(PhantomData<(Inner, V)>);

impl<'de, F, C, How, Inner: MemberKind<'de, Incoming<F, C, How>>> MemberKind<'de, F>
    for Converted<Inner, Incoming<F, C, How>>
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
        pending.0.into_iter().for_each(|new: Incoming<F, C, How>| place.set(new.0));
        Ok(())
    }
}
