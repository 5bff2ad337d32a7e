//! What the programs of this suite share. Each has a few sets, so that they compile side by side.

mod codec;
#[path = "../../support/hex.rs"]
mod hex;
mod message;
mod mutation;

pub use codec::{Codecs, Outcome};
pub use hex::unhex;
pub use message::{Message, assert_canonical, messages};
pub use mutation::{assert_alike, same_verdict};

/// The path of a file that the build script wrote for a set.
#[macro_export]
macro_rules! built {
    ($set:ident, $file:expr) => {
        concat!(env!("OUT_DIR"), "/", stringify!($set), "/", $file)
    };
}

/// A module with the types of a set, its messages, and the test that they re-encode.
#[macro_export]
macro_rules! memory {
    ($set:ident, $count:literal, $types:literal, $recode:ident, $canonical:expr $(, $more:item)*) => {
        pub mod $set {
            include!($crate::built!($set, $types));

            const CODECS: $crate::Codecs = $crate::codecs!($set, $recode);

            fn messages() -> Vec<$crate::Message> {
                $crate::messages(include_str!($crate::built!($set, "messages.tsv")), $count)
            }

            #[test]
            fn every_message_decodes_and_encodes_to_its_canonical_form() {
                $crate::assert_canonical(&messages(), CODECS, $canonical);
            }

            $($more)*
        }
    };
}

/// The same in owned memory, with the tests that the other strategies agree.
///
/// `$canonical` gives the canonical form of those messages that take more than their own codec.
#[macro_export]
macro_rules! set {
    ($set:ident, $count:literal) => {
        $crate::set!($set, $count, |_| None);
    };
    ($set:ident, $count:literal, $canonical:expr) => {
        $crate::memory!(
            $set,
            $count,
            "owned.rs",
            inlined,
            $canonical,
            #[test]
            fn compact_code_gives_the_same_bytes_and_errors() {
                let compact: $crate::Codecs = $crate::codecs!($set, compact);
                $crate::assert_alike(&messages(), CODECS, compact, PartialEq::eq);
            },
            #[test]
            fn the_interpreter_gives_the_same_bytes_and_verdicts() {
                use asn1_core::dynamic::Schema;
                use std::sync::LazyLock;
                mod blob {
                    include!($crate::built!($set, "dynamic.rs"));
                }
                static LOADED: LazyLock<Schema> =
                    LazyLock::new(|| Schema::from_bytes(blob::SCHEMA).expect("a blob"));
                let interpreted: $crate::Codecs = $crate::codecs!($set, interpreted);
                $crate::assert_alike(&messages(), CODECS, interpreted, $crate::same_verdict);
            }
        );
    };
}
