//! `asn1 import --hot-budget` as a user calls it.

use std::fs;

use crate::{asn1, run};

const SCHEMA: &str = "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
    Message ::= CHOICE { left Left, right Right }
    Left ::= SEQUENCE { a BOOLEAN, b BOOLEAN, c BOOLEAN }
    Right ::= SEQUENCE { x BOOLEAN, y BOOLEAN, z BOOLEAN }
END";

/// The exit status, the types that are marked hot, and the errors, with one file of samples.
fn import(arguments: &str, sample: &str) -> (Option<i32>, Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("samples")).unwrap();
    for (name, text) in [("m.asn", SCHEMA), ("samples/one", sample), ("samples/.hidden", "?")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = asn1(&format!("import m.asn --samples samples --type Message {arguments}"));
    let (status, code, errors) = run(command.current_dir(&folder), b"");
    let code = String::from_utf8(code).unwrap();
    let name = |after: &str| {
        after.split_once("pub ").unwrap().1.split_whitespace().nth(1).unwrap().to_owned()
    };
    let mut hot: Vec<_> = code.split("hot)]").skip(1).map(name).collect();
    hot.sort();
    (status, hot, errors)
}

#[test]
fn the_samples_decide_which_types_are_marked() {
    for (arguments, sample, expected) in [
        ("--hot-budget 0 --from uper --input hex", "00", &[][..]),
        ("--hot-budget 30 --from uper --input hex", "00", &["Left"]),
        ("--hot-budget 30% --from uper --input hex", "80", &["Right"]),
        ("--hot-budget 30 --from jer", r#"{"right":{"x":true,"y":true,"z":true}}"#, &["Right"]),
        ("--hot-budget 100 --from uper --input hex", "00", &["Left", "Message", "Right"]),
    ] {
        let (status, hot, errors) = import(arguments, sample);
        assert_eq!((status, errors.as_str()), (Some(0), ""), "{arguments}");
        assert_eq!(hot, expected, "{arguments}");
    }
}

#[test]
fn a_sample_that_does_not_decode_is_named() {
    let (status, hot, errors) = import("--hot-budget 25 --from der --input hex", "a0 09 80");
    assert_eq!((status, hot.len()), (Some(1), 0));
    assert!(errors.contains("samples/one") && errors.contains("cannot decode DER"), "{errors}");
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    for (arguments, expected) in [
        ("--hot-budget 101 --from uper", "from 0 to 100"),
        ("--hot-budget 25", "--from"),
        ("--from uper", "--hot-budget"),
    ] {
        let (status, _, errors) = import(arguments, "00");
        assert_eq!(status, Some(2), "{arguments}");
        assert!(errors.contains(expected), "{errors}");
    }
}
