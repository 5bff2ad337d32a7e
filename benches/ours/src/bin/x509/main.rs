//! The system's root certificates, in each kind of storage.

mod model;

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Der, Options};
use harness::{Codec, Messages, Worker, in_arena};
use ours::fresh;

use model::{arena, borrowed, owned};

fn reused(messages: Messages) -> Codec {
    Codec::reusing(
        messages,
        owned::Certificate::decode::<Der>(messages[0]).unwrap(),
        |value, bytes| value.decode_into::<Der>(bytes),
        |value, out| value.encode_to::<Der>(out),
    )
}

fn arena(messages: Messages) -> Codec {
    in_arena!(
        messages,
        |bytes, arena| Options::new().in_arena(arena).decode::<Der, arena::Certificate>(bytes),
        |value, out| value.encode_to::<Der>(out)
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    worker.side("x509/roots", "borrowed", fresh::<Der, borrowed::Certificate>);
    worker.side("x509/roots", "owned", fresh::<Der, owned::Certificate>);
    worker.side("x509/roots", "reused", reused);
    worker.side("x509/roots", "arena", arena);
    worker.side("x509/roots", "Ber", fresh::<Ber, borrowed::Certificate>);
    worker.serve()
}
