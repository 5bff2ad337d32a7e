//! Values that are converted to the type that is encoded: by `via`, or by the module of `with`.
//!
//! `How` is inferred. It tells whether the value converts, or is an `Option` of what does.

use core::fmt::Display;
use core::marker::PhantomData;

use super::layout;
use super::side::Side;
use super::strategy::{Strategy, Usage};
use super::traits::Described;
use super::value;
use crate::codec::{Call, Encoder, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Layout, Shape, Structure, TypeFlags, View};

/// The value itself converts.
pub struct Direct;
/// The value is an `Option` of what converts.
pub struct Inside;

/// Why a conversion gave no value.
pub trait Refusal {
    fn fail(self, call: &Call, at: usize) -> Fail;
}

/// The refusal of a `TryFrom`, whose error need not say anything.
pub struct Refused;
/// The refusal of a module's function.
pub struct Because<E>(pub E);

impl Refusal for Refused {
    #[inline]
    fn fail(self, call: &Call, at: usize) -> Fail {
        call.fail(ErrorKind::Rejected, "the conversion that `via` names refused the value", at)
    }
}

impl<E: Display> Refusal for Because<E> {
    #[inline]
    fn fail(self, call: &Call, at: usize) -> Fail {
        let text = "the module that `with` names refused the value";
        call.fail_described(ErrorKind::Rejected, text, &self.0, at)
    }
}

/// A reference that converts to `W`.
pub trait ToWire<W, How> {
    type Wire;

    /// Whether the value is present, if that is known without converting it.
    fn is_some(&self) -> Option<bool>;
    fn to_wire(&self) -> Result<Self::Wire, impl Refusal>;
}

/// A reference to a value that is cloned, and then converts.
pub struct Cloned<F>(F);
/// A reference, and the `encode` of its module.
pub struct Module<F, G>(F, G);

/// Implements [`ToWire`] for the `$type` that holds a reference to an `F`, or to an `Option` of one.
macro_rules! to_wire {
    ($([$($generics:tt)*] $direct:ty, $inside:ty, |$it:ident| $reference:expr, $convert:expr;)*) => {$(
        impl<'a, $($generics)*> ToWire<W, Direct> for $direct {
            type Wire = W;

            fn is_some(&self) -> Option<bool> {
                None
            }

            #[inline]
            fn to_wire(&self) -> Result<W, impl Refusal> {
                let $it = self;
                $convert($reference)
            }
        }

        impl<'a, $($generics)*> ToWire<W, Inside> for $inside {
            type Wire = Option<W>;

            #[inline]
            fn is_some(&self) -> Option<bool> {
                let $it = self;
                Some(Option::is_some($reference))
            }

            #[inline]
            fn to_wire(&self) -> Result<Option<W>, impl Refusal> {
                let $it = self;
                Option::as_ref($reference).map($convert).transpose()
            }
        }
    )*};
}

to_wire! {
    [F, W: TryFrom<&'a F>] &'a F, &'a Option<F>,
        |it| *it, |value: &'a F| W::try_from(value).map_err(|_| Refused);
    [F: Clone, W: TryFrom<F>] Cloned<&'a F>, Cloned<&'a Option<F>>,
        |it| it.0, |value: &F| W::try_from(value.clone()).map_err(|_| Refused);
    [F, W, E: Display, G: Fn(&'a F) -> Result<W, E>] Module<&'a F, G>, Module<&'a Option<F>, G>,
        |it| it.0, |value: &'a F| it.1(value).map_err(Because);
}

/// A reference `F` to a value that is encoded as `W`. If the value is `SECRET`, so is its encoding.
pub struct Outgoing<F, W, How, const SECRET: bool = false>(F, PhantomData<fn() -> (W, How)>);

impl<F, W, How> Outgoing<F, W, How> {
    #[inline(always)]
    pub fn with<const SECRET: bool>(self, _: Secrecy<SECRET>) -> Outgoing<F, W, How, SECRET> {
        Outgoing(self.0, PhantomData)
    }
}

/// The shape of a value that is encoded as one with the shape `wire`.
pub const fn shape_as(wire: Shape) -> Shape {
    Shape { literals: false, has_blank: false, ..wire }
}

impl<S: Side, F: ToWire<W, How, Wire: Described<S>>, W, How, const SECRET: bool> Described<S>
    for Outgoing<F, W, How, SECRET>
{
    const __SHAPE: Shape = shape_as(F::Wire::__SHAPE).secret_if(SECRET);
    const __FLAGS: TypeFlags = TypeFlags { octet: false, ..F::Wire::__FLAGS };
    const __BLANK: Option<usize> = None;
    const __STRUCTURE: Structure = Structure::Same;
    const __PARTS: &'static [Layout] = &[layout::of::<S, F::Wire>()];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        // A conversion can make a value that holds its own type without a list or a pointer.
        e.call().check_stack(e.position())?;
        value::write(&self.0.to_wire().map_err(|it| it.fail(e.call(), e.position()))?, e, u)
    }

    #[inline]
    fn __is_present(&self) -> bool {
        let converted = || self.0.to_wire().ok().is_none_or(|wire| wire.__is_present());
        !F::Wire::__FLAGS.optional || self.0.is_some().unwrap_or_else(converted)
    }

    fn __write_absent<E: Encoder>(&self, _: &mut E) -> Step {
        Ok(())
    }

    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        self.0.to_wire().is_ok_and(|wire| wire.__inspect(c, then))
    }
}

/// Chooses the conversion of a reference `F` by `C`: a module's `encode`, or for `via` a
/// `PhantomData` of the wire type. `(&&&Probe(..)).outgoing()` finds the method of the first trait
/// that applies: [`ByModule`] or [`ByReference`], then [`ByClone`], and then [`Missing`].
pub struct Probe<F, C>(pub F, pub C);

pub trait ByModule<F, G, W, How> {
    fn outgoing(&self) -> Outgoing<Module<F, G>, W, How>;
}

impl<F: Copy, G: Copy, W, How> ByModule<F, G, W, How> for &&Probe<F, G>
where
    Module<F, G>: ToWire<W, How>,
{
    #[inline(always)]
    fn outgoing(&self) -> Outgoing<Module<F, G>, W, How> {
        Outgoing(Module(self.0, self.1), PhantomData)
    }
}

pub trait ByReference<F, W, How> {
    fn outgoing(&self) -> Outgoing<F, W, How>;
}

impl<F: ToWire<W, How> + Copy, W, How> ByReference<F, W, How> for &&Probe<F, PhantomData<W>> {
    #[inline(always)]
    fn outgoing(&self) -> Outgoing<F, W, How> {
        Outgoing(self.0, PhantomData)
    }
}

pub trait ByClone<F, W, How> {
    fn outgoing(&self) -> Outgoing<Cloned<F>, W, How>;
}

impl<F: Copy, W, How> ByClone<F, W, How> for &Probe<F, PhantomData<W>>
where
    Cloned<F>: ToWire<W, How>,
{
    #[inline(always)]
    fn outgoing(&self) -> Outgoing<Cloned<F>, W, How> {
        Outgoing(Cloned(self.0), PhantomData)
    }
}

/// Whether a value that is converted is a secret, whatever its wire type is.
pub struct Secrecy<const SECRET: bool>;

/// A `Secret`, or what is stored in one.
pub trait IsSecret {}

impl<T: IsSecret> IsSecret for &T {}

impl<T: IsSecret> IsSecret for PhantomData<T> {}

/// `(&&probe).secrecy()` finds this method if it applies, and otherwise that of [`Missing`].
pub trait OfSecret {
    fn secrecy(&self) -> Secrecy<true> {
        Secrecy
    }
}

impl<F: IsSecret, C> OfSecret for &Probe<F, C> {}

/// No use of a conversion fails to compile, so that `check` gives the only message for one that is
/// missing. A type that is only decoded needs none to its wire type.
pub trait Missing {
    fn outgoing(&self) -> Incomparable {
        Incomparable
    }

    fn incoming(&self) -> Incomparable {
        Incomparable
    }

    #[inline(always)]
    fn secrecy(&self) -> Secrecy<false> {
        Secrecy
    }
}

impl<F, C> Missing for Probe<F, C> {}

/// Stands for a value without a conversion. Only `==` can tell whether that is a DEFAULT.
pub struct Incomparable;

impl Incomparable {
    pub fn with<const SECRET: bool>(self, _: Secrecy<SECRET>) -> Self {
        self
    }
}

impl<S: Side> Described<S> for Incomparable {
    const __SHAPE: Shape = Shape::NULL;
    const __STRUCTURE: Structure = Structure::Null;
}

/// A type that the derive cannot name, and asks for its constants through this.
pub struct Inferred<T: ?Sized>(PhantomData<T>);

/// The type that `show` makes of a reference to an `F`.
pub const fn inferred<'a, F: 'a, T>(_show: &impl Fn(&'a F) -> T) -> Inferred<T> {
    Inferred(PhantomData)
}

/// A type that the derive can name.
pub const fn named<T: ?Sized>() -> Inferred<T> {
    Inferred(PhantomData)
}

impl<T: ?Sized> Inferred<T> {
    pub const fn shape<S: Side>(self) -> Shape
    where
        T: Described<S>,
    {
        T::__SHAPE
    }

    pub const fn flags<S: Side>(self) -> TypeFlags
    where
        T: Described<S>,
    {
        T::__FLAGS
    }

    pub const fn layout<S: Side>(self) -> Layout
    where
        T: Described<S>,
    {
        layout::of::<S, T>()
    }
}
