//! Running the programs of other implementations.

use std::process::{Command, Stdio};

/// The exit status and output of `program`, which is stopped after 20 seconds.
pub fn run(program: &str, environment: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let output = Command::new("timeout")
        .args(["20", program])
        .args(arguments)
        .envs(environment.iter().copied())
        .stdin(Stdio::null())
        .output()
        .expect("`timeout` runs");
    let status = output.status.code().expect("no signal");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(status < 124, "`{program}` is missing or did not finish: {complaint}");
    eprint!("{complaint}");
    (status, String::from_utf8(output.stdout).expect("UTF-8"))
}
