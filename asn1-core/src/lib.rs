//! Fast, fully checked ASN.1 codecs derived from ordinary Rust types.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod types;

pub use types::{
    BitString, GeneralizedTime, Integer, Oid, OidBytes, Owned, RelativeOid, UtcTime, ValueError,
};

/// What the macros of this crate expand to. Not part of the public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::types::oid::literal as oid;
}
