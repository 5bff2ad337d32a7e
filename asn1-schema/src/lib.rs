//! Turns ASN.1 schemas into Rust types with the derives of `asn1-core`.
//!
//! In `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), asn1_schema::Error> {
//!     asn1_schema::Import::new().schema("schemas").build("schema.rs")
//! }
//! ```
//!
//! The crate then takes the types in with `include!(concat!(env!("OUT_DIR"), "/schema.rs"));`.
//!
//! [`Import::load`] gives a schema for the interpreter in place of Rust. The default feature `cli`
//! builds the `asn1` program, which imports, converts and dumps; a build script can turn it off.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod derived;
mod diagnostic;
mod emit;
mod import;
mod lower;
// For this repository's tests. It is not part of the API, and may change in any release.
#[doc(hidden)]
pub mod model;
// For the `asn1` program.
#[cfg(feature = "_notation")]
#[doc(hidden)]
pub mod notation;
mod output;
mod profile;
mod resolve;
mod source;
mod stack;
mod syntax;
mod text;

pub use diagnostic::{Diagnostic, Error};
pub use emit::{Keep, Memory};
pub use import::{Generated, Import};
#[doc(hidden)]
pub use source::Sources;
// For the `asn1` program.
#[doc(hidden)]
pub use text::Text;
