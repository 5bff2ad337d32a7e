//! JER. The tests of the corpus need `ASN1_CORPUS`, and a `python3` with pycrate and asn1tools:
//! `cargo test --test jer -- --ignored`.

mod corpus;
mod derived;
mod interpreter;
mod kept;
mod order;
mod traffic;
