//! Checks against OpenSSL, which must be installed, as must the system's CA bundle:
//! `cargo test --test openssl -- --ignored`.

mod examples;
mod types;

use std::process::Command;

use asn1_core_suite::stdout_of;

/// A scratch folder in which `openssl` runs.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    #[track_caller]
    fn openssl(&self, arguments: &str) -> Vec<u8> {
        stdout_of(&mut self.command(arguments))
    }

    #[track_caller]
    fn example(&self, name: &str, arguments: &[&str]) -> Vec<u8> {
        stdout_of(asn1_core_suite::example(name).args(arguments).current_dir(&self.0))
    }
}
