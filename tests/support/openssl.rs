//! OpenSSL, for the tests that compare with it.

use std::path::Path;
use std::process::Command;

use crate::{example, stdout_of};

/// The arguments that make `key.pem` and a self-signed `cert.pem`.
pub const NEW_CERTIFICATE: &str = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
                                   -keyout key.pem -out cert.pem -subj /O=Tests/CN=signer";

/// A scratch folder in which `openssl` runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path().join(name), bytes).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    #[track_caller]
    pub fn openssl(&self, arguments: &str) -> Vec<u8> {
        stdout_of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn example(&self, name: &str, arguments: &[&str]) -> Vec<u8> {
        stdout_of(example(name).args(arguments).current_dir(&self.0))
    }
}
