//! The ASN.1 values that Rust has no type for: their data, validation and conversions.

mod bit_string;
#[cfg(feature = "chrono")]
mod chrono;
#[cfg(feature = "const-oid")]
mod const_oid;
mod elements;
mod hex;
pub(crate) mod integer;
pub(crate) mod iso;
#[cfg(feature = "jiff")]
mod jiff;
mod legacy;
#[cfg(feature = "num-bigint")]
mod num_bigint;
pub(crate) mod oid;
mod owned;
pub(crate) mod real;
#[cfg(feature = "zeroize")]
mod secret;
#[cfg(feature = "serde")]
pub(crate) mod serde;
mod storage;
mod tag;
pub(crate) mod time;
#[cfg(feature = "time")]
mod time_crate;
pub(crate) mod unsigned;
mod value_error;

pub use bit_string::BitString;
pub use elements::{InformationElement, InformationElements};
pub use integer::Integer;
pub use iso::{Date, DateTime, Duration, Time, TimeOfDay};
pub use legacy::spells_only;
pub use oid::{Oid, OidBytes, OidKey, RelativeOid};
pub use owned::Owned;
#[cfg(feature = "alloc")]
pub use real::Real;
pub use real::RealComponents;
#[cfg(feature = "zeroize")]
pub use secret::Secret;
pub use storage::{Lends, Storage};
pub use tag::{Tag, TagClass};
pub use time::{GeneralizedTime, UtcTime};
pub use unsigned::Unsigned;
pub use value_error::ValueError;

/// An endless, repeatable stream of numbers for property tests (xorshift).
#[cfg(test)]
pub(crate) fn seeded(mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    }
}
