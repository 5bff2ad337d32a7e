use std::cell::RefCell;
use std::fmt::Debug;

use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
struct Entry<'a, T: Clone + Debug, const N: usize> {
    name: &'a str,
    values: [T; N],
    last: RefCell<T>,
}

fn main() {}
