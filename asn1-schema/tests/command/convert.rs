//! `asn1 convert` as a user calls it.

#![cfg(feature = "cli")]

use std::io::Write;
use std::process::{Command, Output, Stdio};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases");

/// The exit status, the output and the errors.
fn convert(arguments: &str, input: &[u8]) -> (Option<i32>, Vec<u8>, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_asn1"))
        .args(["convert", "--schema", CASES])
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A call that is refused does not read its input.
    _ = child.stdin.take().unwrap().write_all(input);
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code(), stdout, String::from_utf8(stderr).unwrap())
}

fn success(output: impl AsRef<[u8]>) -> (Option<i32>, Vec<u8>, String) {
    (Some(0), output.as_ref().to_vec(), String::new())
}

#[test]
fn a_message_goes_from_any_rule_to_any_other() {
    // X.690 8.3, X.691 11.5 and X.696 10 for 300 in `INTEGER (0..1000)`.
    let forms = [
        ("ber", "0202012c"),
        ("der", "0202012c"),
        ("CER", "0202012c"),
        ("aper", "012c"),
        ("uper", "4b00"),
        ("oer", "012c"),
        ("coer", "012c"),
    ];
    for (index, (from, input)) in forms.iter().enumerate() {
        for (to, output) in [forms[4], forms[(index + 1) % forms.len()]] {
            let arguments = format!("--type IntWide --from {from} --to {to} --hex");
            assert_eq!(convert(&arguments, input.as_bytes()), success(format!("{output}\n")));
        }
    }
}

#[test]
fn a_file_is_read_in_place_of_standard_input() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"\x30\x80\x02\x01\x05\x01\x01\x01\0\0").unwrap();
    let arguments =
        format!("--type CasesExplicit.Pair --from ber --to der {}", file.path().display());
    assert_eq!(convert(&arguments, b""), success(b"\x30\x06\x02\x01\x05\x01\x01\xff"));
}

#[test]
fn value_notation_has_a_component_a_line() {
    let outcome =
        convert("--type Pair --from der --to text --hex", b"30 06 02 01 05\r\n01 01 FF\n");
    assert_eq!(outcome, success("{\n  n 5,\n  f TRUE\n}\n"));
}

#[test]
fn lenient_admits_a_padded_integer() {
    let arguments = "--type Int --from der --to der --hex";
    assert_eq!(convert(arguments, b"02020005").0, Some(1));
    assert_eq!(convert(&format!("{arguments} --lenient"), b"02020005"), success("020105\n"));
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    for (arguments, input, expected) in [
        ("Pair --from der --to uper", "3006020105020100", "Pair.f: expected BOOLEAN"),
        ("Pairs --from der --to uper", "00", "`Pair`"),
        ("Pair --from der --to uper missing.der", "", "missing.der"),
        ("Pair --from der --to uper", "3g", "hex"),
        ("PickOld --from uper --to der", "8002012c", "cannot encode DER"),
    ] {
        let (status, output, errors) =
            convert(&format!("--hex --type {arguments}"), input.as_bytes());
        assert!(status == Some(1) && errors.contains(expected), "{arguments}: {errors}");
        assert_eq!(output, b"");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for arguments in ["", "--type Pair --from xer --to der", "--type Pair --from text --to der"] {
        assert_eq!(convert(arguments, b"").0, Some(2), "{arguments}");
    }
}
