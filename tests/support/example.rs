//! The programs under `examples/`, for tests that run them as a user would.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

/// A command for the example `name`, which is built first.
///
/// # Panics
///
/// If it does not build.
pub fn example(name: &str) -> Command {
    static PROGRAMS: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut programs = PROGRAMS.lock().expect("the examples build");
    Command::new(
        programs.entry(name.to_owned()).or_insert_with(|| built(&["--example", name], name)),
    )
}

/// Builds what cargo's `arguments` select, and gives the file of `target`, a program or a library.
///
/// # Panics
///
/// If it does not build.
pub fn built(arguments: &[&str], target: &str) -> PathBuf {
    let messages = stdout_of(
        Command::new(env!("CARGO"))
            .args(["build", "--message-format=json-render-diagnostics"])
            .args(arguments)
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    );
    let message = serde_json::Deserializer::from_slice(&messages)
        .into_iter::<serde_json::Value>()
        .flatten()
        .find(|message| message["target"]["name"] == target)
        .expect("cargo reports the target");
    message["executable"].as_str().or(message["filenames"][0].as_str()).expect("a file").into()
}

/// What `command` writes to standard output.
///
/// # Panics
///
/// If it is missing or fails.
#[track_caller]
pub fn stdout_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
