//! How a mistake in a field gets one message from the compiler, and not one for each use.
//!
//! The derive names each field's gate in one constant, and reaches the fields only through
//! [`Checked`], which depends on that constant. Once the constant has an error, the compiler says
//! nothing about what depends on it. The message names no side, so both derives give the same one,
//! and it is shown once. `gate` says what a gate is.

use core::marker::PhantomData;

use super::default::{DefaultValue, Expression};
use super::gate::{HasCodec, Pass, Passes};
use super::incoming::Making;
use super::traits::Elements;
use super::via::{Incomparable, Outgoing};
use crate::kept::{Key, KeyKind};
use crate::spec::{Shape, Table};

/// Stands for any type that has its conversion. It is not `()`, since a field may be that.
pub struct Convertible;

/// What the probe for the conversion of an `F` has found.
pub trait Probed<F> {
    /// [`Convertible`], or `F` if it has no conversion.
    type Unconverted;
    type Wire;
}

impl<F, R, W, How, const SECRET: bool> Probed<F> for Outgoing<R, W, How, SECRET> {
    type Unconverted = Convertible;
    type Wire = W;
}

impl<F, G, W, How, const SECRET: bool> Probed<F> for Making<F, G, W, How, SECRET> {
    type Unconverted = Convertible;
    type Wire = W;
}

impl<F> Probed<F> for Incomparable {
    type Unconverted = F;
    type Wire = ();
}

#[inline(always)]
pub fn unconverted<F, T: Probed<F>>(_: &T) -> PhantomData<T::Unconverted> {
    PhantomData
}

#[inline(always)]
pub fn wire<F, T: Probed<F>>(_: &T) -> PhantomData<T::Wire> {
    PhantomData
}

/// The gate for the conversion that `via` names.
#[inline(always)]
pub fn require_via<F: HasVia<Passed = G>, G: Default>(_: PhantomData<F>) -> G {
    G::default()
}

/// The gate for the conversion by a module.
#[inline(always)]
pub fn require_module<F: HasModule<Passed = G>, G: Default>(_: PhantomData<F>) -> G {
    G::default()
}

/// The gate for the codec of a wire type.
#[inline(always)]
pub fn require_wire<S, W: HasCodec<S, Passed = G>, G: Default>(_: PhantomData<W>) -> G {
    G::default()
}

#[diagnostic::on_unimplemented(
    message = "`via` lacks a conversion between `{Self}` and its wire type",
    note = "to encode, implement `From` or `TryFrom` for the wire type: from `&{Self}`, or from `{Self}` if that is `Clone`",
    note = "to decode, implement `From` or `TryFrom` for `{Self}`, from the wire type"
)]
pub trait HasVia {
    type Passed;
}

#[diagnostic::do_not_recommend]
impl HasVia for Convertible {
    type Passed = Pass;
}

#[diagnostic::on_unimplemented(
    message = "the module of `with` does not convert a `{Self}`",
    note = "to encode, it needs `fn encode(value: &{Self}) -> Result<W, E>`, where `W` has a codec and `E: Display`",
    note = "to decode, it needs `fn decode(wire: W) -> Result<{Self}, E>`"
)]
pub trait HasModule {
    type Passed;
}

#[diagnostic::do_not_recommend]
impl HasModule for Convertible {
    type Passed = Pass;
}

/// A key field. `(&&KeyField(key)).kind()` gives its type if that has a kind, or else `Key`.
pub struct KeyField<'a, F: ?Sized>(pub &'a F);

pub trait OfKind<F: ?Sized> {
    fn kind(&self) -> PhantomData<F> {
        PhantomData
    }
}

impl<F: KeyKind + ?Sized> OfKind<F> for &KeyField<'_, F> {}

pub trait OfNoKind {
    fn kind(&self) -> PhantomData<Key> {
        PhantomData
    }
}

impl<F: ?Sized> OfNoKind for KeyField<'_, F> {}

/// The kind of the key that `find` finds in an `H`.
pub const fn key_kind<'a, H: 'a, F: KeyKind + ?Sized>(
    _find: &impl Fn(&'a H) -> PhantomData<F>,
) -> u8 {
    F::KIND
}

#[diagnostic::on_unimplemented(
    message = "`default = []` is for a list of open types, and `{Self}` is not one",
    note = "an open type itself has its DEFAULTs in the brackets: `default = [Value::Flag(false)]`"
)]
pub trait List {}

#[diagnostic::do_not_recommend]
impl<L: Elements> List for L {}

pub const fn empty_default<L: List>() {}

/// Compiles if the argument is a DEFAULT for a `T`.
pub fn default<T, V>(_: V)
where
    Expression<fn() -> V>: DefaultValue<T>,
{
}

#[diagnostic::on_unimplemented(
    message = "a plain `open` enum cannot have a key of type `{Self}`",
    note = "use an integer, a `bool`, text or an `oid!`, or name the type of the keys, as in `open = Kind`"
)]
pub trait PlainKey {}

#[diagnostic::do_not_recommend]
impl<K> PlainKey for K where Key: From<K> {}

pub fn plain_key<K: PlainKey>(_: K) {}

#[diagnostic::on_unimplemented(
    message = "a bound is an integer, and this is a `{Self}`",
    note = "write a range in the attribute itself, as in `range = LEAST..=MOST`, with a constant for each end"
)]
pub trait Bound {
    type Integer;
}

macro_rules! bounds {
    ($($type:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Bound for $type {
            type Integer = Self;
        }
    )*};
}

bounds!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// `number`, or after an error a value about which the compiler says no more.
pub const fn bound<N: Bound<Integer = N>>(number: N) -> N::Integer {
    number
}

/// The constants of a type that Rust itself refuses, which are to cause no more errors.
pub trait Placeholder {
    const VALUE: Self;
}

impl Placeholder for Shape {
    const VALUE: Self = Self::SEQUENCE;
}

impl Placeholder for &[Table] {
    const VALUE: Self = &[];
}

/// Any type. The derive ends the parameters of an impl with this bound.
pub trait Parameter {}

impl<T: ?Sized> Parameter for T {}

/// `T`, for any constant `N` that has no error.
pub type Checked<T, const N: usize> = <[(); N] as Passes<T>>::Same;

impl<T, const N: usize> Passes<T> for [(); N] {
    type Same = T;
}
