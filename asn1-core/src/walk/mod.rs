//! The hidden traits that the derive implements, and the one walk over the types that do.
//!
//! A derived type knows its members and no rule; a back end knows a rule and no type. The walk
//! stands between them, and holds all that is the same in every rule: checks, limits, error paths.
//! `docs/architecture.md` follows one struct through it.
//!
//! Steps are always inlined, so that the constants passed to them fold. Builds with debug
//! assertions leave that out, since it would only give them larger stack frames.
//!
//! The walk of a type calls the walks of its members, so the modules that walk import `traits`,
//! and `traits` imports them. Apart from that, imports run one way.

mod absence;
pub mod allowing;
mod any_order;
pub mod check;
mod choice;
mod compact;
pub mod compare;
mod copies;
pub mod default;
mod derived;
pub mod each;
pub(crate) mod encoded;
pub mod fields;
pub mod flags;
pub mod flatten;
pub mod gate;
pub mod group;
pub mod incoming;
pub mod keys;
pub mod layout;
pub mod list;
mod literal;
pub mod member;
pub mod open;
mod reading;
pub mod role;
pub(crate) mod run;
pub(crate) mod sequence;
mod side;
pub(crate) mod strategy;
pub mod suspect;
mod traits;
#[cfg(feature = "xer")]
pub(crate) mod typed;
pub mod value;
pub mod variant;
pub mod via;
mod writing;

pub use derived::{fill_message, read_message, write_message};
pub use side::{Both, Decoding, Encoding, Side, Sides};
pub use strategy::{Inlined, Strategy, Usage};
pub use traits::{Builder, Decode, Described, Elements, Encode, Visitor, VisitorMut};
