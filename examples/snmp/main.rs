//! Walks an SNMPv2c agent. The arguments are its address, the community and the subtree, and these
//! are their defaults:
//!
//! ```sh
//! cargo run --example snmp -- 127.0.0.1:161 public 1.3.6.1.2.1.1
//! ```

mod client;
mod protocol;

use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;

fn walk() -> Result<(), Box<dyn Error>> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let agent = argument(1, "127.0.0.1:161").parse()?;
    let root = argument(3, "1.3.6.1.2.1.1").trim_start_matches('.').parse()?;
    let mut client = client::Client::new(agent, &argument(2, "public"))?;
    Ok(client.walk(&root, |binding| writeln!(stdout(), "{binding}"))?)
}

fn main() -> ExitCode {
    match walk() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snmp: {error}");
            ExitCode::FAILURE
        }
    }
}
