//! What the tests of the workspace share.

mod hex;

pub use hex::{hex, unhex};
