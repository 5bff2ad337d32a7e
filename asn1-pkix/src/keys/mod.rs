//! Public and private keys, and the signatures and parameters of their algorithms.
//!
//! The private parts are held in a [`Secret`](asn1_core::Secret), which is wiped and never printed.
//! The input of `decode` and the output of `encode` are yours to put in one.

mod elliptic;
mod pkcs8;
mod public;
mod rsa;

pub use elliptic::*;
pub use pkcs8::*;
pub use public::*;
pub use rsa::*;
