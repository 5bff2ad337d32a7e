//! The public calls: each sets up one call's state, runs a walk, and turns a failure into an error.

#[cfg(feature = "bumpalo")]
mod arena;
mod bound;
mod decode;
mod element;
mod encode;
mod kept;
mod lazy;
mod lazy_list;
mod lazy_new;
mod open;
mod rules;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod serde;
mod trials;

#[cfg(feature = "bumpalo")]
pub use arena::InArena;
pub use bound::max_encoded_len;
#[cfg(any(feature = "dynamic", feature = "std", all(feature = "serde", feature = "alloc")))]
pub(crate) use decode::run as run_decoder;
pub use decode::{Asn1Decode, DecodeOwned};
#[cfg(feature = "std")]
pub(crate) use decode::{fresh as decode_fresh, prefix as decode_prefix};
pub use element::Children;
pub use encode::Asn1Encode;
#[cfg(feature = "alloc")]
pub use encode::Buffer;
pub use lazy_list::{AsReceived, LazyIter};
pub use open::{OpenDecode, OpenKey};
#[cfg(feature = "jer")]
pub use rules::Jer;
pub use rules::{Aper, Ber, Cer, Coer, Compact, Der, Oer, Rules, Uper};
#[cfg(feature = "alloc")]
pub use rules::{Caper, Cuper};
#[cfg(feature = "xer")]
pub use rules::{Cxer, Xer};
pub(crate) use rules::{with_binary_rules, with_rules};
pub use trials::Trials;
