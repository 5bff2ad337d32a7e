//! `asn1 convert` as a user calls it.

use std::io::Write;

use crate::{Outcome, asn1, run, success};

const TYPES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/types.asn");

fn convert(arguments: &str, input: &[u8]) -> Outcome {
    run(asn1("convert --schema").arg(TYPES).args(arguments.split_whitespace()), input)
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
    let arguments = format!("--type Second.Pair --from ber --to der {}", file.path().display());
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
fn der_and_cer_are_checked_inside_an_any_unless_lenient() {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("m.asn");
    std::fs::write(&schema, "M DEFINITIONS ::= BEGIN T ::= SEQUENCE { x ANY } END").unwrap();
    for (rules, input) in [("der", "3003010101"), ("cer", "30800101010000")] {
        let call = format!("convert --type T --from {rules} --to {rules} --hex");
        let outcome = |call: &str| run(asn1(call).arg("--schema").arg(&schema), input.as_bytes());
        let (status, _, error) = outcome(&call);
        assert!(status == Some(1) && error.contains("neither 00 nor ff"), "{error}");
        assert_eq!(outcome(&format!("{call} --lenient")), success(format!("{input}\n")));
    }
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    for (arguments, input, expected) in [
        ("Pair --from der --to uper", "3006020105020100", "Pair.f: expected BOOLEAN"),
        ("Pairs --from der --to uper", "00", "`Pair`"),
        ("Pair --from der --to uper missing.der", "", "missing.der"),
        ("Pair --from der --to uper", "3g", "hex"),
        ("PickOld --from uper --to der", "8002012c", "cannot encode DER"),
        ("Pair --from jer --to der", "{\r\n\"n\": 5,\r\n \"f\": 1}", "at line 3, column 7"),
        ("Pair --from jer --to der", "", "ends early at line 1, column 1"),
    ] {
        let (status, output, errors) =
            convert(&format!("--hex --type {arguments}"), input.as_bytes());
        assert!(status == Some(1) && errors.contains(expected), "{arguments}: {errors}");
        assert_eq!(output, b"");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for arguments in
        ["", "--type Pair --from gser --to der", "--type Pair --from jer --to der --input hex"]
    {
        assert_eq!(convert(arguments, b"").0, Some(2), "{arguments}");
    }
}

#[test]
fn json_may_have_any_key_order_a_byte_order_mark_or_be_utf16() {
    let json = "\u{feff}{ \"f\": true,\r\n  \"n\": 5 }\r\n";
    let utf16: Vec<u8> = json.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [json.as_bytes(), &utf16] {
        let outcome = convert("--type Pair --from jer --to der --hex", input);
        assert_eq!(outcome, success("30060201050101ff\n"));
    }
}

#[test]
fn each_pem_block_is_a_message_and_one_bad_block_stops_all_output() {
    let block = |body: &str| format!("-----BEGIN N-----\n{body}\n-----END N-----\n");
    let arguments = "--type Int --from der --to jer";
    let good = block("AgEF") + "and\n" + &block("AgEG");
    assert_eq!(convert(arguments, good.as_bytes()), success("5\n6\n"));
    let (status, output, errors) = convert(arguments, (good + &block("BQA=")).as_bytes());
    assert_eq!((status, output), (Some(1), vec![]));
    assert!(errors.starts_with("error: N at line 8: cannot decode DER: "), "{errors}");
}

/// Converts with a schema in which `T` is `ty`.
pub fn convert_as(ty: &str, arguments: &str, input: &[u8]) -> Outcome {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN T ::= {ty} END").unwrap();
    run(asn1(&format!("convert --type T {arguments} --schema")).arg(file.path()), input)
}

#[test]
fn text_that_is_also_a_message_as_it_stands_is_never_guessed_at() {
    for (size, input, rival) in
        [(4, "012c", "binary"), (4, "012\n", "binary"), (3, "012c", "base64")]
    {
        let ty = format!("OCTET STRING (SIZE ({size}))");
        let (status, _, errors) = convert_as(&ty, "--from oer --to jer", input.as_bytes());
        let flags = format!("`--input hex` or `--input {rival}`");
        assert!(status == Some(1) && errors.contains(&flags), "{input}: {errors}");
    }
    let ty = "OCTET STRING (SIZE (4))";
    let settled = convert_as(ty, "--from oer --to jer --input binary", b"012c");
    assert_eq!(settled, success("\"30313263\"\n"));
    assert_eq!(convert_as(ty, "--from oer --to jer", b"a(b)"), success("\"61286229\"\n"));
    assert_eq!(convert_as("NULL", "--from oer --to jer", b""), success("null\n"));
}

#[test]
fn json_is_indented_keeps_every_digit_and_cannot_act_on_a_terminal() {
    let ty = "SEQUENCE { n INTEGER, s SEQUENCE OF UTF8String, e SEQUENCE OF NULL }";
    let input = "{\"n\":100000000000000000000000000000000000000001,\"e\":[],\
        \"s\":[\"{a, \\\"b\\\\\",\"\\u001b\u{7f}\u{9b}\u{202e}é\"]}";
    let expected = r#"{
  "n": 100000000000000000000000000000000000000001,
  "s": [
    "{a, \"b\\",
    "\u001b\u007f\u009b\u202eé"
  ],
  "e": []
}
"#;
    assert_eq!(convert_as(ty, "--from jer --to jer", input.as_bytes()), success(expected));
}

#[test]
fn a_misspelt_identifier_in_an_extensible_type_is_named() {
    let ty = "SEQUENCE { all SEQUENCE OF CHOICE { a SEQUENCE { hue NULL OPTIONAL, ... }, ... } }";
    for (json, expected) in [
        (r#"{"all":[{"a":{}},{"a":{"hu":null}}]}"#, r#"T.all[1].a: the type has no member "hu""#),
        (r#"{"all":[{ "b": 1 }]}"#, r#"T.all[0]: the type has no member "b""#),
    ] {
        for rule in ["DER", "UPER", "OER"] {
            let outcome = convert_as(ty, &format!("--from jer --to {rule}"), json.as_bytes());
            let errors = format!("error: cannot encode {rule}: {expected}\n");
            assert_eq!(outcome, (Some(1), vec![], errors));
        }
    }
}

#[test]
fn the_limits_can_be_set() {
    for (limit, named) in [("--max-depth 0", "`--max-depth`"), ("--max-memory 1", "`--max-memory`")]
    {
        let arguments = format!("--type Pair --from der --to uper --hex {limit}");
        let (status, _, errors) = convert(&arguments, b"30 06 02 01 05 01 01 FF");
        assert!(status == Some(1) && errors.contains(named), "{errors}");
    }
}
