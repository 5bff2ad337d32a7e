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
//! Include the result with `include!(concat!(env!("OUT_DIR"), "/schema.rs"));`. It needs
//! `asn1-core` as a dependency. [`Import`] has the settings, and `docs/schemas.md` in the
//! repository says which Rust type each ASN.1 type becomes.
//!
//! To use a schema at run time without generating code, call [`Import::load`]. It gives a schema
//! for the interpreter, `asn1_core::dynamic`.
//!
//! The default feature `cli` builds the `asn1` command, which imports schemas, and converts and
//! dumps messages. A build script does not need it: set `default-features = false`.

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
