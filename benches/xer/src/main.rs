//! XER on the messages that rasn writes.

use asn1_core::{Asn1Encode, DecodeOwned, Xer};
use harness::{Codec, Messages, observe};
use ours::{Report, wide};

/// rasn writes `<true />`. We read that, and write the same without the space.
fn beside_rasn<T: Asn1Encode + DecodeOwned + 'static>(messages: Messages) -> Codec {
    let tighten =
        |xml: &&[u8]| &*String::from_utf8_lossy(xml).replace(" />", "/>").into_bytes().leak();
    let Codec { encode, .. } =
        ours::fresh::<Xer, T>(Vec::from_iter(messages.iter().map(tighten)).leak());
    Codec { encode, ..Codec::decoding(messages, |xml| observe(T::decode::<Xer>(xml))) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    worker.side("xer/wide", "asn1-core", beside_rasn::<wide::Sequence>);
    worker.side("xer/short-list", "asn1-core", beside_rasn::<Vec<i32>>);
    worker.side("xer/long-list", "asn1-core", beside_rasn::<Vec<i32>>);
    worker.side("xer/report", "asn1-core", beside_rasn::<Report>);
    worker.serve()
}
