//! The der crate.

use der::{DecodeOwned, Encode, FixedTag, Tag};
use harness::{Codec, Messages, Worker};

macro_rules! shapes {
    ($($field:ident $variant:ident $tag:tt),*) => {
        #[derive(der::Sequence)]
        struct Sequence { $($field: i32),* }

        /// der has no SET. In DER one is its fields in the order of their tags.
        #[derive(der::EncodeValue, der::DecodeValue)]
        #[asn1(tag_mode = "IMPLICIT")]
        struct Set { $(#[asn1(context_specific = $tag)] $field: i32),* }

        #[derive(der::Choice)]
        #[asn1(tag_mode = "IMPLICIT")]
        enum Choice { $(#[asn1(context_specific = $tag)] $variant(i32)),* }
    };
}

shapes!(a A "0", b B "1", c C "2", d D "3", e E "4", f F "5", g G "6", h H "7", i I "8", j J "9");

impl FixedTag for Set {
    const TAG: Tag = Tag::Set;
}

/// Writes straight into a reused slice: der's calls for a `Vec` measure the value once more.
pub fn calls<T: Encode + DecodeOwned<Error = der::Error> + 'static>(messages: Messages) -> Codec {
    Codec::into_slice(messages, T::from_der, |value, out| {
        value.encode_to_slice(out).map(<[u8]>::len)
    })
}

pub fn add(worker: &mut Worker) {
    let mut add = |shape, prepare| worker.side(&format!("der/{shape}"), "der", prepare);
    add("sequence", calls::<Sequence>);
    add("set", calls::<Set>);
    add("choice", calls::<Choice>);
    add("short-list", calls::<Vec<i32>>);
    add("long-list", calls::<Vec<i32>>);
}
