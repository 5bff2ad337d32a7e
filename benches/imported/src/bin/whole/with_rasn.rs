//! rasn, with the types that rasn-compiler writes.

use core::hint::black_box;

#[allow(warnings, clippy::all)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

pub fn run(input: &[u8]) {
    macro_rules! root {
        ($index:literal, $calls:ident, $name:literal, $type:ty, $rules:ident) => {
            let messages = crate::messages(input, $index);
            let fresh = |message: &[u8]| rasn::$rules::decode::<$type>(message).ok();
            crate::time(&messages, &mut |_, message| black_box(&fresh(message)).is_some());

            #[cfg(feature = "encode")]
            {
                let values: Vec<_> =
                    messages.iter().map(|message| crate::system::sure(fresh(message))).collect();
                crate::time_encoding(&messages, &mut |index, out| {
                    rasn::$rules::encode_buf(&values[index], out).is_ok()
                });
            }
        };
    }

    roots!(root);
}
