//! Values that are converted from the type that is decoded: the other half of `via`.

use core::cmp::Ordering;
use core::fmt::Display;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::member::{Destination, MemberKind, Pending};
use super::reading::Reading;
use super::side::Decoding;
use super::strategy::{Strategy, Usage};
use super::traits::{Decode, Described};
use super::value;
use super::via::{
    Because, Direct, Incomparable, Inside, Probe, Refusal, Refused, Secrecy, shape_as,
};
use crate::codec::{Decoder, Step};
use crate::spec::{Constraints, Shape, Structure, TypeFlags};

/// A conversion to an `F`: `Each`, or the type that has the field, for which `How` numbers it.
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

/// What makes an `F` of a `W`: a module's `decode`, or for `via` a `PhantomData<W>`.
pub trait Decodes<F, W, How>: Copy {
    type Wire;

    fn decode(self, wire: Self::Wire) -> Result<F, impl Refusal>;
}

/// Implements [`Decodes`] for an `F`, and for an `Option` of one.
macro_rules! decodes {
    ($([$($generics:tt)*] $type:ty, |$it:pat_param| $convert:expr;)*) => {$(
        impl<$($generics)*> Decodes<F, W, Direct> for $type {
            type Wire = W;

            #[inline]
            fn decode(self, wire: W) -> Result<F, impl Refusal> {
                let $it = self;
                $convert(wire)
            }
        }

        impl<$($generics)*> Decodes<Option<F>, W, Inside> for $type {
            type Wire = Option<W>;

            #[inline]
            fn decode(self, wire: Option<W>) -> Result<Option<F>, impl Refusal> {
                let $it = self;
                wire.map($convert).transpose()
            }
        }
    )*};
}

decodes! {
    [F: TryFrom<W>, W] PhantomData<W>, |_| |wire| F::try_from(wire).map_err(|_| Refused);
    [F, W, E: Display, G: Fn(W) -> Result<F, E> + Copy] G, |it| |wire| it(wire).map_err(Because);
}

/// The conversion `G`, which has been found to make an `F` of a `W`.
pub struct Making<F, G, W, How, const SECRET: bool = false>(G, PhantomData<(F, W, How)>);

impl<F, G, W, How> Making<F, G, W, How> {
    #[inline(always)]
    pub fn with<const SECRET: bool>(self, _: Secrecy<SECRET>) -> Making<F, G, W, How, SECRET> {
        Making(self.0, PhantomData)
    }
}

/// `(&&Probe(PhantomData::<F>, conversion)).incoming()` finds this method if it applies, and
/// otherwise that of `Missing`.
pub trait Makes<F, G, W, How> {
    fn incoming(&self) -> Making<F, G, W, How>;
}

impl<F, G: Decodes<F, W, How>, W, How> Makes<F, G, W, How> for &Probe<PhantomData<F>, G> {
    #[inline(always)]
    fn incoming(&self) -> Making<F, G, W, How> {
        Making(self.1, PhantomData)
    }
}

impl<F, G, W, How, const SECRET: bool> Described<Decoding> for Making<F, G, W, How, SECRET>
where
    G: Decodes<F, W, How, Wire: Described<Decoding>>,
{
    const __SHAPE: Shape = G::Wire::__SHAPE.secret_if(SECRET);
    const __FLAGS: TypeFlags = G::Wire::__FLAGS;
}

impl<F, G: Decodes<F, W, How>, W, How, const SECRET: bool> Making<F, G, W, How, SECRET> {
    /// [`Converts::read`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<'de>(self, d: &mut impl Decoder<'de>, wire: impl Wire) -> Step<F>
    where
        G::Wire: Decode<'de>,
    {
        let at = d.position();
        self.0.decode(wire.get(d)?).map_err(|refusal| refusal.fail(d.context(), at))
    }
}

impl Incomparable {
    /// Never compiled, since `check` refuses a field without a conversion.
    pub fn read<'de, F>(self, _: &mut impl Decoder<'de>, _: impl Wire) -> Step<F> {
        unreachable!()
    }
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
        if const { crate::wipe::ENABLED && C::SHAPE.secret } {
            d.context().note_secret();
            // The conversion may have put the bytes anywhere in the value.
            d.context().set_inline_secret::<F>(true);
        }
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
