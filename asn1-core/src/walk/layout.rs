//! Gathers the [`Layout`] of a type.
//!
//! Types name their parts through these functions. The compiler evaluates a constant that another
//! merely names, used or not, and for a recursive type that would be a cycle.

use super::side::{Encoding, Side};
use super::traits::{Described, Encode};
use crate::kept::{UnknownAdditions, UnknownAlternative};
use crate::spec::Layout;
use crate::types::BitString;

pub const fn of<S: Side, T: Described<S> + ?Sized>() -> Layout {
    Layout {
        structure: T::__STRUCTURE,
        name: T::__NAME,
        field: T::__SHAPE.field,
        wraps: T::__WRAPS,
        tables: T::__TABLES,
        items: T::__ITEMS,
        parts: T::__PARTS,
    }
}

/// The layout of the storage of an `unknown` member.
pub const fn kept<T: Keeping>() -> Layout {
    of::<Encoding, T::Storage>()
}

#[diagnostic::on_unimplemented(
    message = "an `unknown` member cannot be a `{Self}`",
    note = "use `UnknownAdditions` in a struct, `UnknownAlternative` in a CHOICE, `BitString` in named bits"
)]
pub trait Keeping {
    type Storage: Encode;
}

impl<S: Encode> Keeping for UnknownAdditions<S> {
    type Storage = S;
}

impl<S: Encode> Keeping for UnknownAlternative<S> {
    type Storage = S;
}

impl<S: Encode> Keeping for BitString<S> {
    type Storage = S;
}
