//! PER (X.691). Aligned or unaligned, and basic or canonical, are compile-time parameters.
//!
//! `BitWriter` writes bit-fields and `BitReader` reads them; each other file teaches both one part of the
//! standard. What is not usual runs apart, in functions that take the position by value and give
//! back the new one, so that [`Reader`] and [`Writer`] can stay in registers.

mod alphabet;
mod big_integer;
mod bit_reader;
mod bit_writer;
mod bound;
#[cfg_attr(not(feature = "alloc"), allow(dead_code, unused_imports))]
mod canonical;
mod fixed;
mod integer;
mod length;
mod number;
mod open_type;
mod raw;
mod reader;
mod run;
mod septets;
mod sequence;
mod shifted;
mod short;
mod source;
mod string;
mod text;
mod watch;
mod writer;

pub(crate) use bound::extent;
pub use reader::Reader;
pub use writer::Writer;

/// The back ends of canonical PER.
#[cfg(feature = "alloc")]
pub(crate) mod sorting {
    pub type Reader<'c, 'de, R> = super::Reader<'c, 'de, R, 1>;
    pub type Writer<'o, 'b, R> = super::Writer<'o, 'b, R, 1>;
}
