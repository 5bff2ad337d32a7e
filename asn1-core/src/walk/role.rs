//! The members whose type follows from their attribute.
//!
//! Each trait has a gate, as `gate` describes. The walk would refuse another type too, but only as
//! "mismatched types".

use super::gate::Pass;
use crate::kept::{UnknownAdditions, UnknownAlternative, UnknownItem};
use crate::types::BitString;

macro_rules! roles {
    ($($role:ident: $([$($generics:tt)*] $type:ty,)+ $message:literal;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message)]
        pub trait $role {
            type Passed;
        }

        $(#[diagnostic::do_not_recommend] impl<$($generics)*> $role for $type { type Passed = Pass; })+
    )*};
}

roles! {
    Group: [T] Option<T>,
        "an older peer never sends an `extension_group`: make this field an `Option<{Self}>`";
    Additions: [S] UnknownAdditions<S>,
        "the `unknown` field of a struct cannot be a `{Self}`: use `UnknownAdditions`";
    Alternative: [S] UnknownAlternative<S>,
        "the `unknown` variant of a CHOICE cannot hold a `{Self}`: use `UnknownAlternative`";
    Item: [] UnknownItem,
        "the `unknown` variant of an ENUMERATED cannot hold a `{Self}`: use `UnknownItem`, or mark the enum `choice` or `integer`";
    Number: [] u8, [] u16, [] u32, [] u64, [] u128, [] usize, [] i8, [] i16, [] i32, [] i64, [] i128, [] isize,
        "the `unknown` variant of an `integer` enum cannot hold a `{Self}`: use a Rust integer";
    NamedBit: [] bool,
        "a named bit cannot be a `{Self}`: use `bool`, or mark the field `skip`";
    UnnamedBits: [S] BitString<S>,
        "the `unknown` field of named bits cannot be a `{Self}`: use `BitString`";
}
