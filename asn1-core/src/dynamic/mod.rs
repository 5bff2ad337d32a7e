//! The interpreter: one codec for every type of a [`Schema`], with no code for any of them.
//!
//! A schema comes from `.asn` files through the crate `asn1-schema`, at run time or as a blob that
//! `asn1 import` embeds, or from Rust types by an [`Export`].
//! Each of its [`Type`]s decodes to a generic [`Value`] and encodes one, in
//! any [`Rules`](crate::Rules), with the checks, limits and errors of a derived type.
//!
//! ```
//! use asn1_core::dynamic::{Schema, Value};
//! use asn1_core::{Ber, Der, Error};
//!
//! /// Rewrites a message in DER, without its component `comment`.
//! fn without_comment(schema: &Schema, bytes: &[u8]) -> Result<Vec<u8>, Error> {
//!     let reading = schema.get("Reading").expect("a type of this schema");
//!     let mut value = reading.decode::<Ber>(bytes)?;
//!     if let Value::Sequence(components) = &mut value {
//!         components.retain(|(identifier, _)| *identifier != "comment");
//!     }
//!     reading.encode::<Der>(&value)
//! }
//! ```

mod blob;
#[doc(hidden)]
pub mod builder;
mod condition;
mod constant;
mod decode;
mod default;
mod encode;
#[doc(hidden)]
pub mod export;
mod index;
mod keys;
mod link;
mod load;
mod lookup;
mod members;
mod module;
mod names;
mod notation;
mod notes;
mod open;
mod refused;
mod schema;
#[cfg(feature = "std")]
mod stream;
mod tables;
mod time;
mod trial;
mod value;
#[cfg(feature = "_text")]
#[doc(hidden)]
pub mod written;
mod xml;

pub use export::Export;
pub use schema::{Schema, Type};
#[cfg(feature = "std")]
pub use stream::Values;
pub use value::Value;
