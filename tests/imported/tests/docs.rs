//! The comments of a schema become docs, and a user's `cargo test` must not take them for code.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// How many doctests rustdoc finds in `markdown`.
fn doctests(markdown: &str) -> usize {
    let page = Path::new(env!("CARGO_TARGET_TMPDIR")).join("imported.md");
    fs::write(&page, markdown).unwrap();
    let mut rustdoc = Command::new(env::var_os("RUSTDOC").unwrap_or("rustdoc".into()));
    let output = rustdoc.args(["--test", "--test-args=--list"]).arg(page).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().matches(": test\n").count()
}

#[test]
fn the_docs_of_imported_types_hold_no_doctest() {
    assert_eq!(doctests("Text.\n\n    indented\n"), 1);
    for file in ["owned.rs", "arena.rs", "heapless.rs"] {
        let code = fs::read_to_string(Path::new(env!("OUT_DIR")).join(file)).unwrap();
        // Any other line becomes a heading, which ends what the docs before it began.
        let docs = code.lines().map(|line| line.trim_start().strip_prefix("///").unwrap_or("#"));
        let lines: Vec<_> = docs.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        assert!(lines.iter().any(|line| line.len() > 1), "{file} has no docs");
        assert_eq!(doctests(&lines.join("\n")), 0, "{file}");
    }
}
