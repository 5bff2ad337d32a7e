//! `max_encoded_len` against real encodings: none is longer, and the longest is as long.

mod longest;
mod random;
mod table;

use asn1_core::{Asn1Encode, max_encoded_len};
use asn1_core_suite::{Rule, with_rule};

fn bound<T: Asn1Encode>(rule: Rule) -> usize {
    with_rule!(rule, R => max_encoded_len::<R, T>())
}
