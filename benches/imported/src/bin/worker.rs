//! Times the library's calls on the corpus's messages.
//!
//! In a workload each message is led by one byte, the position of its type among the roots.

use harness::protocol::{self, Message, ONE_H245_MESSAGE};
use harness::{Batch, Codec, Messages, Worker};

include!(concat!(env!("OUT_DIR"), "/roots.rs"));

const PROTOCOL: &str = env!("PROTOCOL");

const SIDE: &str = if cfg!(feature = "rasn") {
    "rasn"
} else if cfg!(feature = "asn1-codecs") {
    "asn1-codecs"
} else if cfg!(feature = "lazy") {
    "lazy"
} else if cfg!(feature = "arena") {
    "arena"
} else {
    "fresh"
};

fn messages(wanted: fn(&Message) -> bool) -> Vec<Vec<u8>> {
    let all = protocol::named(PROTOCOL).and_then(|protocol| protocol.messages()).unwrap();
    all.into_iter().filter(wanted).map(|each| [vec![each.root], each.bytes].concat()).collect()
}

/// asn1-codecs encodes a few messages of NGAP and S1AP to other bytes, so no library is timed on those.
#[cfg(all(feature = "asn1-codecs", any(feature = "ngap", feature = "s1ap")))]
fn comparable(message: &Message) -> bool {
    use imported::root0::{decode, encode};
    let mut again = Vec::new();
    decode(&message.bytes).and_then(|pdu| encode(&pdu, &mut again)).is_ok()
        && again == message.bytes
}

#[cfg(not(all(feature = "asn1-codecs", any(feature = "ngap", feature = "s1ap"))))]
fn comparable(_: &Message) -> bool {
    true
}

/// One rotation through messages of several types, each handled by the codec of its type.
fn by_type(messages: Messages, codecs: &[fn(Messages) -> Codec]) -> Codec {
    let mut groups = vec![Vec::new(); codecs.len()];
    let mut places = Vec::new();
    for message in messages {
        let group = usize::from(message[0]);
        places.push((group, groups[group].len()));
        groups[group].push(&message[1..]);
    }
    let (mut encoders, mut decoders) = (Vec::new(), Vec::new());
    for (group, prepare) in groups.into_iter().zip(codecs) {
        let codec = (!group.is_empty()).then(|| prepare(group.leak()));
        let (encode, decode) = codec.map(|codec| (codec.encode, codec.decode)).unzip();
        encoders.push(encode.flatten());
        decoders.push(decode);
    }
    let encodes = encoders.iter().any(Option::is_some);
    let rotate = |mut batches: Vec<Option<Batch>>| -> Batch {
        let places = places.clone();
        Box::new(move |range| {
            for &(group, index) in &places[range] {
                batches[group].as_mut().expect("the type has messages")(index..index + 1);
            }
        })
    };
    Codec { encode: encodes.then(|| rotate(encoders)), decode: rotate(decoders) }
}

fn fresh(messages: Messages) -> Codec {
    let mut codecs: Vec<fn(Messages) -> Codec> = Vec::new();
    macro_rules! root {
        ($index:literal, $calls:ident, $name:literal, $type:ty, $rules:ty) => {
            codecs.insert($index, |messages| {
                use imported::$calls::{decode, encode};
                #[cfg(feature = "lazy")]
                return {
                    drop(harness::in_arena!(messages, decode, encode));
                    let mut arena = bumpalo::Bump::new();
                    Codec::decoding(messages, move |bytes| {
                        arena.reset();
                        harness::observe(imported::first_element::decode_first(bytes, &arena));
                    })
                };
                #[cfg(all(feature = "arena", not(feature = "lazy")))]
                return harness::in_arena!(messages, decode, encode);
                #[cfg(not(feature = "arena"))]
                Codec::new(messages, decode, encode)
            });
        };
    }
    roots!(root);
    by_type(messages, &codecs)
}

/// `decode_into` is built here, so that the library holds the same calls for every codec.
#[cfg(feature = "reused")]
fn reused(messages: Messages) -> Codec {
    use asn1_core::*;

    let mut codecs: Vec<fn(Messages) -> Codec> = Vec::new();
    macro_rules! root {
        ($index:literal, $calls:ident, $name:literal, $type:ty, $rules:ty) => {
            codecs.insert($index, |messages| {
                use imported::$calls::{Message, decode, encode};

                #[inline(never)]
                fn decode_into(value: &mut Message, bytes: &[u8]) -> Result<(), Error> {
                    value.decode_into::<$rules>(bytes)
                }

                Codec::reusing(messages, decode(messages[0]).unwrap(), decode_into, encode)
            });
        };
    }
    roots!(root);
    by_type(messages, &codecs)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    let (all, one) = (format!("{PROTOCOL}/all"), format!("{PROTOCOL}/one"));
    if cfg!(not(feature = "typed")) {
        worker.workload(&all, || messages(comparable));
        worker.workload(&one, || messages(|message| message.name == ONE_H245_MESSAGE));
    }
    for workload in [all, one] {
        worker.side(&workload, SIDE, fresh);
        #[cfg(feature = "reused")]
        worker.side(&workload, "reused", reused);
    }
    worker.serve()
}
