//! The ways to call asn1-core.

use std::hint::black_box;

use asn1_core::{Asn1Decode, Asn1Encode, Rules};
use bench_cases::{Codec, Messages, observe};
pub use bumpalo::Bump;

/// Decodes into a new value, and encodes into a reused buffer.
pub fn fresh<R: Rules, T>(messages: Messages) -> Codec
where
    T: Asn1Encode + Asn1Decode<'static> + 'static,
{
    Codec::new(messages, |bytes| T::decode::<R>(bytes), |value, out| value.encode_to::<R>(out))
}

/// Decodes each message into the value of the one before.
pub fn reused<R: Rules, T>(messages: Messages) -> Codec
where
    T: Asn1Encode + Asn1Decode<'static> + 'static,
{
    let mut value = T::decode::<R>(messages[0]).unwrap();
    for &bytes in messages {
        value.decode_into::<R>(bytes).unwrap();
        assert_eq!(value.encode::<R>().unwrap(), bytes);
    }
    Codec::decoding(messages, move |bytes| {
        observe(value.decode_into::<R>(bytes));
        black_box(&value);
    })
}

/// Decodes each message into an arena that is reset first, and encodes values held in an arena.
///
/// A macro, because the type takes a new lifetime after each reset.
#[macro_export]
macro_rules! in_arena {
    ($rules:ty, $type:ty) => {
        |messages| {
            use asn1_core::{Asn1Encode, Options};
            let kept = &*Box::leak(Box::new($crate::Bump::new()));
            let checked = bench_cases::Codec::new(
                messages,
                move |bytes| Options::new().in_arena(kept).decode::<$rules, $type>(bytes),
                |value, out| value.encode_to::<$rules>(out),
            );
            let mut arena = $crate::Bump::new();
            let decoder = bench_cases::Codec::decoding(messages, move |bytes| {
                arena.reset();
                bench_cases::observe(
                    Options::new().in_arena(&arena).decode::<$rules, $type>(bytes),
                );
            });
            bench_cases::Codec { encode: checked.encode, ..decoder }
        }
    };
}
