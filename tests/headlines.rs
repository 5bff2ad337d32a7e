//! The wrong types under `ui/headlines`, for which the compiler also quotes the runtime or `core`,
//! as far as their sources are installed. So only each error's headline is compared, with the line
//! of the case that it names. They are built and not merely checked, as a generic type must be.

use std::path::Path;
use std::process::Command;

use asn1_core_suite::built;
use serde_json::Value;

#[rustversion::attr(not(stable(1.95)), ignore = "the expected messages are those of Rust 1.95")]
#[test]
fn a_wrong_type_whose_error_passes_through_the_runtime_is_refused_with_its_headline() {
    let runtime = built(&["--example", "quickstart"], "asn1_core");
    let overwrite = std::env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite");
    let files = std::fs::read_dir("tests/ui/headlines").unwrap().map(|file| file.unwrap().path());
    let cases: Vec<_> = files.filter(|path| path.extension() == Some("rs".as_ref())).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (found, expected) = (headlines(&case, &runtime), case.with_extension("stderr"));
        assert!(!found.is_empty(), "{case:?} compiles");
        if overwrite {
            std::fs::write(&expected, &found).unwrap();
        }
        let expected = std::fs::read_to_string(expected).unwrap().replace("\r\n", "\n");
        assert_eq!(found, expected, "{case:?}");
    }
}

fn headlines(case: &Path, runtime: &Path) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "--error-format=json", "--emit=obj", "--cap-lints=allow"])
        .arg(format!("--extern=asn1_core={}", runtime.display()))
        .arg(format!("-Ldependency={}", runtime.parent().unwrap().display()))
        .arg("--out-dir")
        .args([scratch.path(), case])
        .output()
        .unwrap();
    let (mut text, mut placed) = (String::new(), true);
    for message in serde_json::Deserializer::from_slice(&output.stderr).into_iter::<Value>() {
        let message = message.unwrap();
        let spans = message["spans"].as_array().unwrap();
        if message["level"] == "error" && !spans.is_empty() {
            text += &format!("error: {}\n", message["message"].as_str().unwrap());
            placed = false;
        }
        // A constant that fails inside the runtime is placed by a note that follows.
        let is_own = |span: &&Value| {
            span["is_primary"] == true
                && span["text"][0].is_object()
                && span["file_name"] == *case.to_string_lossy()
        };
        if let Some(span) = spans.iter().find(is_own).filter(|_| !placed) {
            let line = span["text"][0]["text"].as_str().unwrap().trim();
            text += &format!("  {} | {line}\n", span["line_start"]);
            placed = true;
        }
    }
    text
}
