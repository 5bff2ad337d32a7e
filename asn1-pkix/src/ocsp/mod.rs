//! Questions and answers about whether a certificate is revoked (RFC 6960).
//!
//! Times are written in whole seconds. Some responders send a fraction, which is read.

mod extensions;
mod request;
mod response;

pub use extensions::*;
pub use request::*;
pub use response::*;
