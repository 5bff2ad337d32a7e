//! asn1-codecs, which has no SET, cannot write additions and always returns a new buffer.

use asn1_codecs::PerCodecData;
use asn1_codecs::aper::AperCodec;
use asn1_codecs::uper::UperCodec;
use asn1_codecs_derive::{AperCodec, UperCodec};
use harness::{Codec, Messages, Worker};

macro_rules! shapes {
    ($($key:tt $field:ident $name:ident $type:ident $low:tt $high:tt),*) => {
        $(
            #[derive(AperCodec, UperCodec)]
            #[asn(type = "INTEGER", lb = $low, ub = $high)]
            struct $name($type);
        )*

        #[derive(AperCodec, UperCodec)]
        #[asn(type = "SEQUENCE", extensible = false)]
        struct Sequence { $($field: $name),* }

        #[derive(AperCodec, UperCodec)]
        #[asn(type = "CHOICE", lb = "0", ub = "9", extensible = false)]
        enum Choice { $(#[asn(key = $key, extended = false)] $name($name)),* }

        #[derive(AperCodec, UperCodec)]
        #[asn(type = "SEQUENCE", extensible = false)]
        struct WideSequence { $($field: Wide),* }
    };
}

shapes!(
    0 a A u8 "0" "7", 1 b B u8 "0" "255", 2 c C u16 "1" "1000", 3 d D u16 "0" "65535",
    4 e E u8 "0" "1", 5 f F u8 "0" "15", 6 g G i8 "-50" "50", 7 h H u16 "0" "4095",
    8 i I u8 "1" "32", 9 j J u8 "0" "100"
);

#[derive(AperCodec, UperCodec)]
#[asn(type = "INTEGER", lb = "-2147483648", ub = "2147483647")]
struct Wide(i32);

#[derive(AperCodec, UperCodec)]
#[asn(type = "SEQUENCE-OF")]
struct List(Vec<C>);

macro_rules! rule {
    ($rule:ident, $trait:ident, $new:ident, $from_slice:ident, $encode:ident, $decode:ident) => {
        fn $rule(worker: &mut Worker) {
            fn calls<T: $trait<Output = T> + 'static>(messages: Messages) -> Codec {
                let decode = |bytes| T::$decode(&mut PerCodecData::$from_slice(bytes));
                Codec::allocating(messages, decode, |value| {
                    let mut data = PerCodecData::$new();
                    value.$encode(&mut data).map(|()| data.into_bytes())
                })
            }
            let mut add = |shape, prepare| {
                worker.side(&format!("{}/{shape}", stringify!($rule)), "asn1-codecs", prepare);
            };
            add("sequence", calls::<Sequence>);
            add("choice", calls::<Choice>);
            add("short-list", calls::<List>);
            add("long-list", calls::<List>);
            add("wide", calls::<WideSequence>);
        }
    };
}

rule!(uper, UperCodec, new_uper, from_slice_uper, uper_encode, uper_decode);
rule!(aper, AperCodec, new_aper, from_slice_aper, aper_encode, aper_decode);

pub fn add(worker: &mut Worker) {
    uper(worker);
    aper(worker);
}
