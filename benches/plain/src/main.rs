//! Safe loops that each know one type, and check little. Nothing here depends on asn1-core.

mod framing;
mod lists;
mod reals;
mod strings;

use std::iter::repeat_with;

use fastrand::Rng;
use harness::{Codec, Messages, observe};

/// One type in one set of rules.
trait Plain: 'static {
    type Value: Default;

    fn value() -> Self::Value;

    fn encode(value: &Self::Value, out: &mut Vec<u8>);

    /// Reuses what `value` has allocated.
    fn decode(value: &mut Self::Value, bytes: &[u8]) -> Option<()>;
}

fn seeded<T>(count: usize, mut make: impl FnMut(&mut Rng) -> T) -> impl Iterator<Item = T> {
    let mut rng = Rng::with_seed(1);
    repeat_with(move || make(&mut rng)).take(count)
}

fn workload<P: Plain>() -> Vec<Vec<u8>> {
    let mut bytes = Vec::new();
    P::encode(&P::value(), &mut bytes);
    vec![bytes]
}

fn codec<P: Plain>(messages: Messages) -> Codec {
    let fresh = |bytes| {
        let mut value = P::Value::default();
        P::decode(&mut value, bytes).ok_or(()).map(|()| value)
    };
    let encode = |value: &P::Value, out: &mut Vec<u8>| {
        P::encode(value, out);
        Ok::<(), ()>(())
    };
    let mut value = P::Value::default();
    let reusing = Codec::decoding(messages, move |bytes| {
        observe(P::decode(&mut value, bytes).map(|()| &value).ok_or(()));
    });
    Codec { decode: reusing.decode, ..Codec::new(messages, fresh, encode) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    macro_rules! add {
        ($($name:literal $plain:ty,)*) => {$(
            worker.workload(concat!("bulk/", $name), workload::<$plain>);
            worker.side(concat!("bulk/", $name), "plain", codec::<$plain>);
        )*};
    }
    add! {
        "oer-u16" lists::Oer<u16>,
        "oer-u32" lists::Oer<u32>,
        "oer-bool" lists::Oer<bool>,
        "uper-u16" lists::Uper<u16>,
        "uper-u32" lists::Uper<u32>,
        "uper-ten-bits" lists::UperTenBits,
        "uper-bool" lists::UperBooleans,
        "uper-octets" strings::ShiftedOctets,
        "uper-ia5" strings::Septets<false>,
        "uper-printable" strings::Septets<true>,
        "der-utf8" strings::DerUtf8,
        "uper-utf8" strings::UperUtf8,
        "der-real" reals::DerReals,
    }
    worker.serve()
}
