//! What the tests of the workspace share.

pub mod cases;
mod example;
mod hex;
#[cfg(doctest)]
mod manual;
mod openssl;
pub mod peers;
#[macro_use]
mod rules;
mod strategies;
pub mod tlv;

pub use example::{built, example, stdout_of};
pub use hex::{hex, unhex};
pub use openssl::{Folder, NEW_CERTIFICATE};
pub use rules::{Message, Rule};
pub use strategies::assert_strategies_agree;
