//! H.245 in types that borrow from the input and an arena.

include!(concat!(env!("OUT_DIR"), "/schema.rs"));

/// A module of calls for each type of message. They are not generic, so all the codec is built here.
macro_rules! calls {
    ($($module:ident: $type:ident),*) => {$(
        pub mod $module {
            use asn1_core::{Aper, Asn1Encode, Error, Options};
            use bumpalo::Bump;

            pub use crate::multimedia_system_control::$type as Message;

            #[inline(never)]
            pub fn decode<'a>(bytes: &'a [u8], arena: &'a Bump) -> Result<Message<'a>, Error> {
                Options::new().in_arena(arena).decode::<Aper, Message>(bytes)
            }

            #[inline(never)]
            pub fn encode(value: &Message, out: &mut Vec<u8>) -> Result<(), Error> {
                value.encode_to::<Aper>(out)
            }
        }
    )*};
}

calls!(control: MultimediaSystemControlMessage, channel: OpenLogicalChannel);
