//! What a field must be. A *gate* is the `Passed` of one of these traits, or of one in `role`.
//!
//! The constant of `check` names the gates of most fields, but it cannot name a type's parameters.
//! So each use of a generic field goes through its gate. If the field is wrong, every use gives the
//! same error, which the compiler shows once, and what lies behind the gate has no type to complain of.

use core::marker::PhantomData;

use super::default::Expression;
use super::each::{ShowsEach, TakesEach};
use super::keys::KeyedAt;
use super::open::{Keyed, Matches};
use super::side::{Both, Decoding, Encoding, Side};
use super::traits::{Decode, Described, Elements};

/// What every gate is, unless it has an error.
#[derive(Default)]
pub struct Pass;

impl Pass {
    #[inline(always)]
    pub fn and<V>(self, value: V) -> V {
        value
    }
}

/// The gate `G` as a value.
#[inline(always)]
pub fn pass<G: Default>() -> G {
    G::default()
}

/// Gives `T` back, unless `Self` has an error.
pub trait Passes<T: ?Sized> {
    type Same: ?Sized;
}

impl<T: ?Sized> Passes<T> for Pass {
    type Same = T;
}

/// `T`, behind the gate `G`.
pub type Behind<G, T> = <G as Passes<T>>::Same;

/// Nothing implements it.
pub trait Never {}

/// Defines each trait, and implements it for any `T` that has the bounds.
///
/// The last impl never applies. The compiler would take an only impl without testing its bounds,
/// and the gate would then be open.
macro_rules! gates {
    ($($(#[$meta:meta])* $name:ident<$($param:tt),*> { $([$($generics:tt)*] <$($argument:tt),*> where [$($bounds:tt)*];)+ })*) => {$(
        $(#[$meta])*
        pub trait $name<$($param),*> {
            type Passed;
        }

        $(#[diagnostic::do_not_recommend]
        impl<$($generics)* T: ?Sized> $name<$($argument),*> for T where $($bounds)* {
            type Passed = Pass;
        })+

        #[diagnostic::do_not_recommend]
        impl<$($param,)* T: ?Sized> $name<$($param),*> for T where PhantomData<T>: Never {
            type Passed = Pass;
        }
    )*};
}

gates! {
    /// A type that is described for the side `S`, or for [`Both`].
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no ASN.1 codec",
        note = "derive `Asn1Encode` and `Asn1Decode` for it, or encode it as another type with `via`"
    )]
    HasCodec<S> {
        [S: Side,] <S> where [T: Described<S>];
        [] <Both> where [T: Described<Encoding> + Described<Decoding>];
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be decoded from ASN.1",
        note = "the elements of a set and the keys of a map need the bound `Ord`, or `Hash + Eq`"
    )]
    IsDecoded<'de> { ['de,] <'de> where [T: Decode<'de>]; }

    #[diagnostic::on_unimplemented(
        message = "`defined_by` needs an open type, and `{Self}` does not hold one",
        note = "mark the enum `#[asn1(open)]` and give its variants a `key`, or remove `defined_by`"
    )]
    TakesKey<S, K> { [S: Side, K,] <S, K> where [T: Keyed<S, K>]; }

    #[diagnostic::on_unimplemented(
        message = "`defined_by` names several keys, and `{Self}` does not hold an open type that takes as many",
        note = "give each variant a tuple, as in `key = (1, 2)`"
    )]
    TakesKeys<S, K, Count> { [S: Side, K, const OF: usize,] <S, K, [(); OF]> where [T: KeyedAt<S, K, 0, OF>]; }

    #[diagnostic::on_unimplemented(
        message = "a key field of type `{Self}` cannot be compared with keys of type `{K}`",
        note = "name the type of the keys on the enum, as in `#[asn1(open = {Self})]`"
    )]
    IsKey<K> { [K,] <K> where [T: Matches<K>]; }

    #[diagnostic::on_unimplemented(
        message = "this is not a DEFAULT for a field of type `{Self}`",
        note = "write a literal, or a value of the field's type, and derive `PartialEq` for that type"
    )]
    TakesDefault<V> { [V,] <V> where [T: From<V> + PartialEq<V>]; }

    /// A list whose elements can be converted on the side `S`. `Inner` is `()`, or for a list of
    /// lists the `Inner` of those in a tuple.
    #[diagnostic::on_unimplemented(
        message = "`each` cannot convert the elements of a `{Self}`",
        note = "use a list or a set that owns its elements, such as a `Vec`, or put the conversion on a named type for the elements"
    )]
    ConvertsEach<S, Inner> {
        [] <Encoding, ()> where [T: ShowsEach];
        [] <Decoding, ()> where [T: TakesEach];
        [S, Inner,] <S, (Inner,)> where [T: ConvertsEach<S, ()> + Elements<Element: ConvertsEach<S, Inner>>];
    }
}

impl<V, F: Fn() -> V> Expression<F> {
    /// The gate for being the DEFAULT of a `T`.
    #[inline(always)]
    pub fn default_of<T: TakesDefault<V, Passed = G>, G: Default>(&self) -> G {
        G::default()
    }

    /// The gate for having the DEFAULTs of an open type, whose field is a `T`.
    #[inline(always)]
    pub fn defaults_of<T: TakesDefaults<V, Passed = G>, G: Default>(&self) -> G {
        G::default()
    }
}

/// The type of the keys of an open type.
pub struct Keys<K>(PhantomData<K>);

#[inline(always)]
pub fn keys<T: Keyed<S, K> + ?Sized, S: Side, K>() -> Keys<K> {
    Keys(PhantomData)
}

impl<K> Keys<K> {
    /// The gate for a key field of type `F`.
    #[inline(always)]
    pub fn given_by<F: IsKey<K, Passed = G> + ?Sized, G: Default>(self) -> G {
        G::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "these are not the DEFAULTs of a field of type `{Self}`",
    note = "make the field an `Option` of an open type, and write values of that type in brackets"
)]
pub trait TakesDefaults<V> {
    type Passed;
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> TakesDefaults<[T; N]> for Option<T> {
    type Passed = Pass;
}
