//! Signed and encrypted messages: CMS, the successor of PKCS #7 (RFC 5652).
//!
//! Decode a [`ContentInfo`] with [`Ber`](crate::Ber). A streamed one has indefinite lengths, and its
//! content comes in segments, which are joined.

mod attributes;
mod certificates;
mod content;
mod enveloped;
mod recipient;
mod signed;

pub use attributes::*;
pub use certificates::*;
pub use content::*;
pub use enveloped::*;
pub use recipient::*;
pub use signed::*;
