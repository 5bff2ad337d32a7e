//! BER, DER and CER (X.690). Which of the three is a compile-time parameter.
//!
//! [`Reader`] and [`Writer`] hold the position and the inlined paths for the usual forms. All
//! else is in out-of-line functions that take the position by value and give back the new one.

mod bound;
mod canonical;
mod element;
pub(crate) mod header;
mod integer;
mod order;
mod reader;
#[cfg(feature = "alloc")]
mod rewrite;
mod segment;
mod sequence;
mod set;
#[cfg(feature = "alloc")]
mod set_index;
mod untyped;
mod usual;
mod writer;

pub(crate) use bound::extent;
pub(crate) use canonical::check_contents;
#[cfg(feature = "alloc")]
pub(crate) use header::retagged;
pub use reader::Reader;
#[cfg(feature = "alloc")]
pub(crate) use rewrite::to_der;
pub(crate) use untyped::are_valid;
pub use writer::Writer;
