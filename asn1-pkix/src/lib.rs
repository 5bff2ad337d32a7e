//! Certificates, CRLs, requests, keys, OCSP, CMS and time stamps, as types of [`asn1_core`].
//!
//! The crate reads and writes them. It has no cryptography and no path validation: it gives the
//! bytes that were signed, and another crate checks the signature.
//!
//! ```
//! use asn1_pkix::x509::{Certificate, SubjectAltName};
//! use asn1_pkix::{Asn1Decode, Der, Error};
//!
//! fn show(der: &[u8]) -> Result<(), Error> {
//!     let certificate = Certificate::decode::<Der>(der)?;
//!     println!("{}, until {}", certificate.tbs.subject, certificate.tbs.validity.not_after);
//!     if let Some(names) = certificate.extension::<SubjectAltName>()? {
//!         names.0.iter().for_each(|name| println!("{name}"));
//!     }
//!     Ok(())
//! }
//! ```
//!
//! Decoded values borrow from their input, and the same types are built for writing. Read CMS, the
//! answers of time-stamp authorities and private keys with [`Ber`], which their senders may use,
//! and all else with [`Der`]. Write all with `Der`.
//!
//! # Features
//!
//! The crate is `no_std`, and needs an allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | conversions between [`x509::Time`] and `SystemTime` |
//! | `pem` (default) | the module `pem` |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algorithm;
mod attribute;
pub mod cms;
pub mod keys;
pub mod ocsp;
pub mod oids;
#[cfg(feature = "pem")]
pub mod pem;
pub mod timestamp;
pub mod x509;

pub use algorithm::AlgorithmIdentifier;
#[doc(no_inline)]
pub use asn1_core::{self, Asn1Decode, Asn1Encode, Ber, Der, Error};
pub use attribute::{Attribute, AttributeValue, Attributes};
