//! The types of a whole schema, and for each root a module with `decode` and `encode`.
//!
//! The calls are neither generic nor inlined, so the whole codec is built in this crate, and this
//! crate's build cost is the codec's.

#![cfg(feature = "calls")]

/// The driver changes this variable to make Cargo build the crate again.
const _: Option<&str> = option_env!("BUILD_NUMBER");

#[allow(warnings, clippy::all)]
pub mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

#[cfg(feature = "lazy")]
pub mod first_element;

#[cfg(feature = "typed")]
macro_rules! calls {
    ($rules:ty) => {
        use asn1_core::*;

        #[cfg(not(feature = "arena"))]
        #[inline(never)]
        pub fn decode(bytes: &[u8]) -> Result<Message, Error> {
            Message::decode::<$rules>(bytes)
        }

        #[cfg(feature = "arena")]
        #[inline(never)]
        pub fn decode<'a>(bytes: &'a [u8], arena: &'a bumpalo::Bump) -> Result<Message<'a>, Error> {
            Options::new().in_arena(arena).decode::<$rules, Message>(bytes)
        }

        #[inline(never)]
        pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), Error> {
            value.encode_to::<$rules>(out)
        }
    };
}

#[cfg(feature = "rasn")]
macro_rules! calls {
    ($rules:ident) => {
        use rasn::error::{DecodeError, EncodeError};

        #[inline(never)]
        pub fn decode(bytes: &[u8]) -> Result<Message, DecodeError> {
            rasn::$rules::decode(bytes)
        }

        #[inline(never)]
        pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), EncodeError> {
            rasn::$rules::encode_buf(value, out)
        }
    };
}

/// asn1-codecs names each call after its rules, and always returns a new buffer.
#[cfg(feature = "asn1-codecs")]
macro_rules! calls {
    (aper) => {
        use asn1_codecs::aper::AperCodec;
        calls!(from_slice_aper, aper_decode, new_aper, aper_encode);
    };
    (uper) => {
        use asn1_codecs::uper::UperCodec;
        calls!(from_slice_uper, uper_decode, new_uper, uper_encode);
    };
    ($reader:ident, $decode:ident, $writer:ident, $encode:ident) => {
        use asn1_codecs::{PerCodecData, PerCodecError};

        #[inline(never)]
        pub fn decode(bytes: &[u8]) -> Result<Message, PerCodecError> {
            Message::$decode(&mut PerCodecData::$reader(bytes))
        }

        #[inline(never)]
        pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), PerCodecError> {
            let mut data = PerCodecData::$writer();
            value.$encode(&mut data).map(|()| *out = data.into_bytes())
        }
    };
}

macro_rules! root {
    ($index:literal, $calls:ident, $name:literal, $($type:ident)::+, $($rules:tt)+) => {
        pub mod $calls {
            pub use crate::$($type)::+ as Message;

            calls!($($rules)+);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/roots.rs"));
roots!(root);
