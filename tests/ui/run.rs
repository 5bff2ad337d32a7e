//! Each file under `cases/` gets a type wrong in one way; the `.stderr` beside it is what a user
//! reads. The cases under `headlines/` are run by `tests/headlines.rs`.
//!
//! After a change to a message, `TRYBUILD=overwrite cargo test --workspace --test ui --test headlines`
//! rewrites them.

#[rustversion::attr(not(stable(1.95)), ignore = "the expected messages are those of Rust 1.95")]
#[test]
fn a_wrong_type_is_refused_with_a_message_that_says_how_to_mend_it() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
