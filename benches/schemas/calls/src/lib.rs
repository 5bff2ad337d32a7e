//! Gives each library a module of calls for each type of message.
//!
//! The calls are neither generic nor inlined, so a whole codec is built in the crate that holds
//! its types, and that crate's build time is the codec's.

/// asn1-core with owned types.
#[macro_export]
macro_rules! owned {
    ($rules:ident, $schema:ident; $($module:ident: $type:ident),*) => {$(
        pub mod $module {
            use asn1_core::{Asn1Decode, Asn1Encode, Error, $rules};

            pub use super::$schema::$type as Message;

            #[inline(never)]
            pub fn decode(bytes: &[u8]) -> Result<Message, Error> {
                Message::decode::<$rules>(bytes)
            }

            #[inline(never)]
            pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), Error> {
                value.encode_to::<$rules>(out)
            }
        }
    )*};
}

/// rasn.
#[macro_export]
macro_rules! rasn {
    ($rules:ident, $schema:ident; $($module:ident: $type:ident),*) => {$(
        pub mod $module {
            use rasn::error::{DecodeError, EncodeError};

            pub use super::schema::$schema::$type as Message;

            #[inline(never)]
            pub fn decode(bytes: &[u8]) -> Result<Message, DecodeError> {
                rasn::$rules::decode(bytes)
            }

            #[inline(never)]
            pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), EncodeError> {
                rasn::$rules::encode_buf(value, out)
            }
        }
    )*};
}

/// asn1-codecs, which names each call after its rules.
#[macro_export]
macro_rules! asn1_codecs {
    (
        $trait:path, $reader:ident, $decode:ident, $writer:ident, $encode:ident;
        $($module:ident: $type:ident),*
    ) => {$(
        pub mod $module {
            use asn1_codecs::{PerCodecData, PerCodecError};

            pub use super::schema::$type as Message;

            #[inline(never)]
            pub fn decode(bytes: &[u8]) -> Result<Message, PerCodecError> {
                <Message as $trait>::$decode(&mut PerCodecData::$reader(bytes))
            }

            #[inline(never)]
            pub fn encode(value: &Message) -> Result<Vec<u8>, PerCodecError> {
                let mut data = PerCodecData::$writer();
                <Message as $trait>::$encode(value, &mut data).map(|()| data.into_bytes())
            }
        }
    )*};
}
