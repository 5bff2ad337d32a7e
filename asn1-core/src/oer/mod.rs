//! BASIC-OER and CANONICAL-OER (X.696). Which of the two is a compile-time parameter.
//!
//! [`Reader`] and [`Writer`] hold the position and the inlined paths for the usual forms. All
//! else is in out-of-line functions that take the position by value and give back the new one.

mod bound;
mod choice;
mod integer;
mod length;
mod reader;
mod real;
mod run;
mod sequence;
mod set_of;
mod string;
mod writer;

pub(crate) use bound::extent;
#[cfg(any(feature = "_text", all(feature = "serde", feature = "alloc")))]
pub(crate) use choice::parse_tag;
pub use reader::Reader;
pub use writer::Writer;
