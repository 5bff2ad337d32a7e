//! Checks against OpenSSL, which must be installed, as must the system's CA bundle:
//! `cargo test --test openssl -- --ignored`.

mod examples;
mod types;
