//! Values that hold an encoding: open types, signed parts and what a newer peer sent.

mod any;
mod containing;
mod key;
pub(crate) mod lazy;
mod rest;
mod unknown;
mod with_raw;

pub use any::Any;
pub(crate) use any::Marks;
pub use containing::Containing;
pub use key::{Key, KeyConstant, KeyKind, distinct_keys, kind_of_key};
pub use lazy::Lazy;
pub use rest::Rest;
pub use unknown::{UnknownAdditions, UnknownAlternative, UnknownItem};
pub use with_raw::WithRaw;
