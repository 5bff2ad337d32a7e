//! The hidden traits that the derive implements, and the steps that its walks are made of.
//!
//! A walk knows a type and no rule; a back end knows a rule and no type. The functions here stand
//! between them, and hold all that is the same in every rule: checks, limits and error paths.
//!
//! Steps and their closures are always inlined, so that the constants passed to them fold. Builds
//! with debug assertions leave that out: they would only get larger stack frames from it.

pub mod choice;
pub mod default;
pub mod flags;
pub mod layout;
pub mod list;
pub mod open;
pub mod order;
pub mod role;
pub mod sequence;
pub mod shared;
mod traits;
pub mod value;
pub mod via;
pub mod visit;

pub use traits::{Decode, Decoding, Described, Elements, Encode, Encoding, Side, octets_of};

/// The step of a chain of `&&`. Walks are such chains because `?` is slow to compile.
#[inline(always)]
pub const fn step(completed: bool) -> crate::codec::Step {
    if completed { Ok(()) } else { Err(crate::codec::Fail) }
}
