//! Measures the figures of `docs/streams.md`, and prints its tables.
//!
//! ```sh
//! cargo run --release --example stream-costs -- calls    # or link, or memory
//! ```

mod calls;
mod link;
mod memory;
mod sample;

use std::process::ExitCode;

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("calls") => calls::report(),
        Some("link") => link::report(),
        Some("memory") => memory::report(),
        _ => {
            eprintln!("usage: stream-costs calls|link|memory");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
