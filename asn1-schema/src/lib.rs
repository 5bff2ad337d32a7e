//! Reads ASN.1 schemas into a resolved [`model`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod diagnostic;
pub mod model;
mod resolve;
mod source;
mod syntax;

pub use diagnostic::{Diagnostic, Error};
pub use source::Sources;
