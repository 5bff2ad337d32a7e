//! What the tests of the workspace share.

pub mod cases;
mod example;
mod hex;
#[cfg(doctest)]
mod manual;
mod rules;

pub use example::{built, example, stdout_of};
pub use hex::{hex, unhex};
pub use rules::{Message, Rule};
