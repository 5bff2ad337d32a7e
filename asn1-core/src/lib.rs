//! Fast, fully checked ASN.1 codecs derived from ordinary Rust types.
//!
//! Add `#[derive(Asn1Encode, Asn1Decode)]` to a struct or enum, and name the encoding rules at
//! each call.
//!
//! ```
//! use asn1_core::{Asn1Decode, Asn1Encode, Der};
//!
//! #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
//! #[asn1(automatic_tags)]
//! struct Reading<'a> {
//!     #[asn1(range = 1..=4095)]
//!     sensor: u16,
//!     #[asn1(string = ia5, size = 1..=32)]
//!     site: &'a str,
//! }
//!
//! let reading = Reading { sensor: 7, site: "roof" };
//! let bytes = reading.encode::<Der>()?;
//! assert_eq!(bytes, b"\x30\x09\x80\x01\x07\x81\x04roof");
//! assert_eq!(Reading::decode::<Der>(&bytes)?, reading);
//! # Ok::<(), asn1_core::Error>(())
//! ```
//!
//! **A Rust integer has the range of its type**, so a `u8` is `INTEGER (0..255)`. For an
//! unconstrained `INTEGER`, give Rust's full range: `#[asn1(range = ..)]`. BER encodes the two
//! alike, but PER and OER do not.
//!
//! # Where to look
//!
//! - The attributes are listed under [`derive@Asn1Encode`].
//! - The calls are those of [`Asn1Encode`](trait@Asn1Encode) and
//!   [`Asn1Decode`](trait@Asn1Decode); [`Options`] changes their limits.
//! - The rules are the types that implement [`Rules`]: [`Ber`], [`Der`], [`Cer`], [`Aper`],
//!   [`Uper`], [`Oer`] and [`Coer`], and with the features below `Caper`, `Cuper`, `Jer`, `Xer` and
//!   `Cxer`. [`Compact`] makes any of them smaller and slower.
//! - Rust's own integers, strings, options and collections stand for the ASN.1 types. This crate
//!   adds those that Rust lacks, such as [`Integer`], [`BitString`], [`Oid`] and [`Any`].
//! - [`Lazy`] leaves a part of a message encoded until it is asked for.
//! - An [`Error`] has a kind, an offset and a path. [`Allow`] makes a decoder accept the ways in
//!   which real senders break the standard.
//! - [`stream`] reads and writes messages over sockets and files.
//! - [`max_encoded_len`] sizes a buffer at compile time.
//! - The crate `asn1-schema` generates Rust types from `.asn` files. The module `dynamic` encodes
//!   and decodes with a schema that is loaded at run time.
//! - The crate `asn1-pkix` has ready types for certificates, keys, OCSP and CMS.
//! - The manual is in the `docs` folder of the repository.
//!
//! # Features
//!
//! Without features the crate is `no_std` and needs no allocator. No feature changes an encoding.
//!
//! | Feature | Adds | Turns on |
//! |---|---|---|
//! | `derive` (default) | the derives | |
//! | `std` (default) | `io::Read` and `io::Write`; `SystemTime`, `HashSet` and `HashMap` as fields; a faster check of long UTF-8 | `alloc`, `dynamic-time`, `dynamic-trials` |
//! | `bytes` (default) | `Bytes` fields that share the input, `BytesMut`, `Buf` and `BufMut` | `alloc` |
//! | `alloc` | `Vec`, `String`, `Box`, `Cow` and the other collections; `Real`; the rules `Caper` and `Cuper` | |
//! | `heapless` | `heapless::Vec` and `heapless::String` as fields | |
//! | `bumpalo` | decoding into an arena | `alloc` |
//! | `jer` | the rules `Jer`, for JSON | `std` |
//! | `xer` | the rules `Xer` and `Cxer`, for XML | `std` |
//! | `dynamic` | the interpreter, and the export of Rust types as an ASN.1 module | `alloc` |
//! | `dynamic-time` | DATE and the other TIME types in the interpreter, which take 20 KB | |
//! | `dynamic-trials` | the interpreter's checks of bytes that stay encoded, for which encoding links the decoder too | |
//! | `tokio` | a `tokio-util` codec | `std`, `bytes` |
//! | `serde` | `Serialize` and `Deserialize` for this crate's types | |
//! | `zeroize` | `Secret`, for keys and passwords | |
//! | `num-bigint` | conversions for [`Integer`] and [`Unsigned`] | `alloc` |
//! | `const-oid` | conversions for [`Oid`] | |
//! | `jiff`, `chrono`, `time` | conversions for times and dates | |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod allow;
mod ber;
mod calls;
#[doc(hidden)]
mod codec;
#[cfg(feature = "dynamic")]
pub mod dynamic;
#[cfg(any(feature = "dynamic", feature = "_text", all(feature = "serde", feature = "alloc")))]
mod encoded;
mod error;
mod impls;
#[cfg(feature = "jer")]
mod jer;
mod kept;
mod oer;
mod options;
mod per;
mod short;
#[doc(hidden)]
mod spec;
pub mod stream;
mod types;
mod utf8;
#[doc(hidden)]
mod walk;
mod wipe;
#[cfg(feature = "xer")]
mod xer;

pub use allow::Allow;
#[cfg(all(feature = "derive", feature = "dynamic"))]
pub use asn1_core_derive::Asn1Schema;
#[cfg(feature = "derive")]
pub use asn1_core_derive::{Asn1Codec, Asn1Decode, Asn1Encode};
#[cfg(feature = "alloc")]
pub use calls::Buffer;
#[cfg(feature = "bumpalo")]
pub use calls::InArena;
#[cfg(feature = "jer")]
pub use calls::Jer;
pub use calls::{Aper, Ber, Cer, Coer, Compact, Der, Oer, Rules, Uper};
pub use calls::{AsReceived, Children, LazyIter, Trials};
pub use calls::{Asn1Decode, Asn1Encode, DecodeOwned, OpenDecode, OpenKey, max_encoded_len};
#[cfg(feature = "alloc")]
pub use calls::{Caper, Cuper};
#[cfg(feature = "xer")]
pub use calls::{Cxer, Xer};
#[cfg(feature = "dynamic")]
pub use dynamic::export::Asn1Schema;
pub use error::{Error, ErrorKind, Violation};
pub use kept::{
    Any, Containing, Key, Lazy, Rest, UnknownAdditions, UnknownAlternative, UnknownItem, WithRaw,
};
pub use options::Options;
#[cfg(feature = "alloc")]
pub use types::Real;
#[cfg(feature = "zeroize")]
pub use types::Secret;
pub use types::{
    BitString, Date, DateTime, Duration, GeneralizedTime, InformationElement, InformationElements,
    Integer, Lends, Oid, OidBytes, OidKey, RealComponents, RelativeOid, Storage, Tag, TagClass,
    Time, TimeOfDay, Unsigned, UtcTime, ValueError, spells_only,
};

#[cfg(feature = "zeroize")]
#[doc(no_inline)]
pub use zeroize::Zeroize;

/// What the macros of this crate expand to. Not part of the public API.
#[doc(hidden)]
pub mod __private {
    pub use core::cmp::PartialEq;
    pub use core::convert::{From, Into};
    pub use core::default::Default;
    pub use core::marker::PhantomData;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, i64, i128, str, u16, u32, u64, u128, usize};
    pub use core::result::Result::{Err, Ok};

    pub use crate::allow::Allow;
    pub use crate::ber::header::{Fault, Header, parse as parse_header};
    pub use crate::calls::OpenKey;
    pub use crate::codec::{Call, Decoder, Encoder, Picked, Step};
    #[cfg(feature = "dynamic")]
    pub use crate::dynamic::{builder, export, export::Asn1Schema};
    pub use crate::kept::{Key, KeyConstant, UnknownItem, distinct_keys, kind_of_key};
    pub use crate::spec::{
        Charset, Component, Constraints, Detail, Form, Head, Interval, Item, Items, Layout,
        Literal, Piece, RealForm, Shape, Structure, Table, Tag, Tags, TypeFlags, Union, View, Wide,
        Words, arrange, arrange_pieces,
    };
    pub use crate::types::iso::{Settings, TimeType};
    pub use crate::types::oid::literal as oid;
    #[cfg(feature = "dynamic")]
    pub use crate::types::oid::names::well_known_arc;
    pub use crate::walk::allowing::{Allowing, allowed};
    pub use crate::walk::compare::same;
    pub use crate::walk::default::{
        Absent, DefaultValue, Defaulted, Expression, HasDefault, unless,
    };
    pub use crate::walk::fields::{Tuple, With, with};
    pub use crate::walk::flatten::Flatten;
    pub use crate::walk::group::Group;
    pub use crate::walk::incoming::{Converted, Incoming};
    pub use crate::walk::member::{Additions, Destination, Plain};
    pub use crate::walk::open::{ABSENT, Chosen, DefinedBy, KeyOf, Keyed, Matches, refused};
    pub use crate::walk::value::{Verdict, picked};
    pub use crate::walk::variant::blank_alternative;
    pub use crate::walk::via::Incomparable;
    pub use crate::walk::{
        Both, Builder, Decode, Decoding, Described, Elements, Encoding, Side, Sides, Strategy,
        Usage, Visitor, VisitorMut, check, each, flags, gate, incoming, keys, layout, role,
        suspect, via,
    };
}
