//! Derived types: inlined, compact or hybrid, as the rules and the import say.

use core::hint::black_box;

use asn1_core::*;

#[allow(dead_code)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

#[cfg(not(feature = "arena"))]
#[inline(never)]
fn fresh<R: Rules, T: DecodeOwned>(message: &[u8]) -> Option<T> {
    T::decode::<R>(message).ok()
}

pub fn run(input: &[u8]) {
    macro_rules! root {
        ($index:literal, $calls:ident, $name:literal, $type:ty, $rules:ty) => {
            let messages = crate::messages(input, $index);

            #[cfg(not(any(feature = "reused", feature = "arena")))]
            crate::time(&messages, &mut |_, message| {
                black_box(&fresh::<$rules, $type>(message)).is_some()
            });

            #[cfg(feature = "reused")]
            if let Some(first) = messages.first() {
                let mut value = crate::system::sure(fresh::<$rules, $type>(first));
                crate::time(&messages, &mut |_, message| {
                    black_box(&mut value).decode_into::<$rules>(message).is_ok()
                });
            }

            #[cfg(feature = "arena")]
            {
                let mut arena = bumpalo::Bump::new();
                crate::time(&messages, &mut |_, message| {
                    arena.reset();
                    black_box(&Options::new().in_arena(&arena).decode::<$rules, $type>(message))
                        .is_ok()
                });
            }

            #[cfg(feature = "encode")]
            {
                let value = |message: &&[u8]| crate::system::sure(fresh::<$rules, $type>(message));
                let values: alloc::vec::Vec<_> = messages.iter().map(value).collect();
                crate::time_encoding(&messages, &mut |index, out| {
                    values[index].encode_to::<$rules>(out).is_ok()
                });
            }
        };
    }

    roots!(root);
}
