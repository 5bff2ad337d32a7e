//! The ways to decode a message and encode it again, canonically.

use asn1_core::Error;

/// The error of decoding, or else the result of encoding.
pub type Outcome = Result<Result<Vec<u8>, Error>, Error>;

/// A function for each type and rule that the messages of a set have, and for no other.
pub type Codecs = &'static [(&'static str, &'static str, fn(&[u8]) -> Outcome)];

/// The [`Codecs`] of a set, each made by the macro `$recode`.
#[macro_export]
macro_rules! codecs {
    ($set:ident, $recode:ident) => {{
        use $crate::$recode as recode;
        include!($crate::built!($set, "codecs.rs"))
    }};
}

#[macro_export]
macro_rules! inlined {
    ($ty:ident, $from:ident, $to:ident) => {
        |bytes| {
            use asn1_core::{Asn1Decode, Asn1Encode};
            Ok(roots::$ty::decode::<asn1_core::$from>(bytes)?.encode::<asn1_core::$to>())
        }
    };
}

#[macro_export]
macro_rules! compact {
    ($ty:ident, $from:ident, $to:ident) => {
        |bytes| {
            use asn1_core::{Asn1Decode, Asn1Encode, Compact};
            let value = roots::$ty::decode::<Compact<asn1_core::$from>>(bytes)?;
            Ok(value.encode::<Compact<asn1_core::$to>>())
        }
    };
}

/// Needs the set's `static LOADED: LazyLock<Schema>`.
#[macro_export]
macro_rules! interpreted {
    ($ty:ident, $from:ident, $to:ident) => {
        |bytes| {
            let ty = LOADED.get(concat!("Roots.", stringify!($ty))).expect("a root");
            Ok(ty.encode::<asn1_core::$to>(&ty.decode::<asn1_core::$from>(bytes)?))
        }
    };
}

#[macro_export]
macro_rules! in_arena {
    ($ty:ident, $from:ident, $to:ident) => {
        |bytes| {
            use asn1_core::{Asn1Encode, Options};
            let bump = bumpalo::Bump::new();
            let arena = Options::new().in_arena(&bump);
            Ok(arena.decode::<asn1_core::$from, roots::$ty>(bytes)?.encode::<asn1_core::$to>())
        }
    };
}
