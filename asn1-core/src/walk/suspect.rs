//! Decides by type whether what looks like a mistake is one. The derive asks in the constant that
//! `check` describes, and only where the spelling gives it cause.
//!
//! An inherent constant is chosen where it applies, and otherwise that of [`Cleared`].

use core::marker::PhantomData;

use super::traits::Decode;

/// Compiles if a `T` can be decoded from input that lives no longer than the argument.
pub const fn decoded_from<'de, T: Decode<'de>>(_input: &'de ()) {}

/// What is known of a `T` that is a field of `Own`.
pub struct Field<T: ?Sized, Own: ?Sized>(PhantomData<T>, PhantomData<Own>);

pub trait Cleared {
    const ITSELF: () = ();
    const ALIGNMENT: usize = 1;
}

impl<T: ?Sized, Own: ?Sized> Cleared for Field<T, Own> {}

impl<T: PointsTo<Own>, Own: ?Sized> Field<T, Own> {
    pub const ITSELF: PhantomData<Own> = PhantomData;
}

impl<T, Own: ?Sized> Field<T, Own> {
    pub const ALIGNMENT: usize = align_of::<T>();
}

/// Has the shape of an `Own`.
pub trait PointsTo<Own: ?Sized> {}

impl<T> PointsTo<T> for T {}

impl<T: ?Sized> PointsTo<T> for &T {}

#[cfg(feature = "alloc")]
impl<T: ?Sized> PointsTo<T> for alloc::boxed::Box<T> {}

#[cfg(feature = "alloc")]
impl<T: ?Sized> PointsTo<T> for alloc::rc::Rc<T> {}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl<T: ?Sized> PointsTo<T> for alloc::sync::Arc<T> {}

macro_rules! refusals {
    ($($check:ident, $trait:ident for $good:ty: $message:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message)]
        pub trait $trait {}

        #[diagnostic::do_not_recommend]
        impl $trait for $good {}

        pub const fn $check<T: $trait + Copy>(_: T) {}
    )*};
}

refusals! {
    named_type, OtherType for ():
        "the tag and the constraints of this type would follow from themselves: for a list of itself, put what `each` says on a named type for the elements";
    alternative, OtherTags for ():
        "this alternative starts with the same tags as the others: give it an `explicit` tag, or the enum `automatic_tags`";
    packed, Aligned for Fits<true>:
        "the fields are encoded and decoded by reference, so they must be aligned: remove `packed`, or put `via` on the type";
}

/// Whether the fields of a `packed` struct need no more alignment than they have.
#[derive(Clone, Copy)]
pub struct Fits<const ALL: bool>;
