//! Messages over sockets, serial lines and files, where they arrive in pieces.
//!
//! A [`Framing`] names the rules, the limits and any length prefix. All else is made from it:
//!
//! | Call | Gives | Needs |
//! |---|---|---|
//! | [`framer`](Framing::framer) | whole messages from the bytes that you feed it | |
//! | `reader`, `writer` | typed messages over `io::Read` and `io::Write` | `std` |
//! | `records`, `elements` | the records of a file, or the elements of one huge list | `std` |
//! | `each` | the elements of a list inside a huge message | `std` |
//! | `values`, `each_value` | records and elements of an interpreted type | `std`, `dynamic` |
//! | `codec` | a codec for `tokio_util` | `tokio` |
//!
//! ```
//! use asn1_core::Der;
//! use asn1_core::stream::Framing;
//!
//! let mut framer = Framing::<Der>::new().framer([0; 16]);
//! let mut numbers = Vec::new();
//! for mut piece in [&b"\x02\x01\x07\x02"[..], b"\x02\x01", b"\x00"] {
//!     while let Some(frame) = framer.feed(&mut piece)? {
//!         numbers.push(frame.decode::<u16>()?);
//!     }
//! }
//! framer.finish()?;
//! assert_eq!(numbers, [7, 256]);
//! # Ok::<(), asn1_core::stream::StreamError>(())
//! ```

// Without an allocator an error cannot be boxed.
#![cfg_attr(not(feature = "alloc"), allow(clippy::result_large_err))]

#[cfg(feature = "tokio")]
mod codec;
#[cfg(feature = "std")]
pub(crate) mod descent;
#[cfg(feature = "std")]
mod each;
mod error;
mod frame;
mod framer;
mod framing;
mod gap;
#[cfg(feature = "std")]
pub(crate) mod input;
#[cfg(feature = "std")]
mod list;
mod prefix;
#[cfg(feature = "std")]
mod probe;
#[cfg(feature = "std")]
mod reader;
#[cfg(feature = "std")]
pub(crate) mod route;
mod scan;
#[cfg(feature = "std")]
mod window;
#[cfg(feature = "std")]
mod writer;

#[cfg(feature = "tokio")]
pub use codec::Codec;
#[cfg(feature = "std")]
pub use each::Each;
pub use error::StreamError;
pub use frame::Frame;
pub use framer::{FrameBuffer, Framer};
pub use framing::Framing;
pub use prefix::Prefix;
#[cfg(feature = "std")]
pub use reader::Reader;
#[cfg(feature = "std")]
pub use route::PathError;
#[cfg(feature = "std")]
pub use writer::Writer;
