//! How a field without a codec gets one message from the compiler, and not one for each use.
//!
//! The derive asks for each field's codec in one constant, and reaches the fields only through
//! [`Checked`], which depends on that constant. Once the constant has an error, the compiler says
//! nothing about what depends on it. The message names no side, so both derives give the same one,
//! and it is shown once.

use core::marker::PhantomData;

use super::default::DefaultValue;
use super::incoming::Decodes;
use super::traits::{Described, Elements, Side};
use super::via::{Inferred, Outgoing};

/// Whether `T` is described for the sides `A` and `B`.
pub struct FieldType<T: ?Sized, A, B>(PhantomData<(A, B)>, PhantomData<T>);

impl<T: Described<A> + Described<B> + ?Sized, A: Side, B: Side> FieldType<T, A, B> {
    /// Where it applies, this is chosen before [`Lacking::LACKING`].
    pub const LACKING: PhantomData<()> = PhantomData;

    /// The same for a type that is inferred.
    pub fn lacking(&self) -> PhantomData<()> {
        PhantomData
    }
}

/// Names the type that has no codec.
pub trait Lacking<T: ?Sized> {
    const LACKING: PhantomData<T> = PhantomData;

    fn lacking(&self) -> PhantomData<T> {
        PhantomData
    }
}

impl<T: ?Sized, A, B> Lacking<T> for FieldType<T, A, B> {}

/// The type that a module's `encode` gives.
pub fn encoded<S, F, W, How>(_: Inferred<Outgoing<F, W, How>>) -> FieldType<W, S, S> {
    FieldType(PhantomData, PhantomData)
}

/// The type that a module's `decode` takes, for a field of type `F`.
pub fn decoded<S, F, G: Decodes<F, W, How>, W, How>(_decode: &G) -> FieldType<W, S, S> {
    FieldType(PhantomData, PhantomData)
}

/// Compiles if `L` is a list.
pub const fn list<L: Elements + ?Sized>() {}

/// Compiles if the array has DEFAULTs for an open type in an `Option`.
pub fn defaults<T, const N: usize>(_field: PhantomData<Option<T>>, _: [T; N]) {}

/// Compiles if the argument is a DEFAULT for a `T`.
pub fn default<T>(_: &impl DefaultValue<T>) {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no ASN.1 codec",
    note = "derive `Asn1Encode` and `Asn1Decode` for it, or encode it as another type with `via`"
)]
pub trait Asn1Type {}

#[diagnostic::do_not_recommend]
impl Asn1Type for () {}

pub const fn require<T: Asn1Type + ?Sized>(_: PhantomData<T>) {}

/// `T`, for any constant `N` that has no error.
pub type Checked<T, const N: usize> = <[(); N] as Passes<T>>::Same;

pub trait Passes<T> {
    type Same;
}

impl<T, const N: usize> Passes<T> for [(); N] {
    type Same = T;
}
