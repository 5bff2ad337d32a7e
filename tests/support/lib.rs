//! What the tests of the workspace share.

pub mod cases;
mod hex;
mod rules;

pub use hex::{hex, unhex};
pub use rules::{Message, Rule};
