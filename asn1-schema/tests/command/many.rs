//! `--many` and `--each`. The encodings are worked from X.690, X.691 and X.696.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tempfile::TempDir;

use crate::input::savings;
use crate::{asn1, run};

const SCHEMA: &str = "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
    Call ::= SEQUENCE { seconds INTEGER (0..99), note UTF8String OPTIONAL }
    Batch ::= SEQUENCE { sender INTEGER, calls SEQUENCE OF Call, last BOOLEAN OPTIONAL }
    Blobs ::= SEQUENCE OF Blob
    Blob ::= OCTET STRING
END";

const NINE_AND_TEN: &str = "{\"seconds\":9}\n{\"seconds\":10}\n";

/// `convert`, with the folder that must outlive it.
pub fn command(arguments: &str) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.asn"), SCHEMA).unwrap();
    let mut command = asn1(&format!("convert --schema m.asn --type {arguments}"));
    command.current_dir(&folder);
    (command, folder)
}

pub fn convert(arguments: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let (status, output, errors) = run(&mut command(arguments).0, input.as_ref());
    (status, String::from_utf8(output).unwrap(), errors)
}

fn good(output: &str) -> (Option<i32>, String, String) {
    (Some(0), output.to_owned(), String::new())
}

fn bad(output: &str, errors: &[&str]) -> (Option<i32>, String, String) {
    (Some(1), output.to_owned(), errors.iter().map(|line| format!("error: {line}\n")).collect())
}

fn bytes(hex: &str) -> Vec<u8> {
    base16ct::lower::decode_vec(hex.replace(' ', "")).unwrap()
}

#[test]
fn records_are_read_in_every_rule_and_written_one_a_line() {
    for (rules, hex) in [
        ("der", "3003800109 300380010a"),
        ("cer", "3080 800109 0000 3080 80010a 0000"),
        ("uper", "09 0a"),
        ("aper", "09 0a"),
        ("oer", "0009 000a"),
    ] {
        let reading = format!("Call --many --from {rules} --to jer --input binary");
        assert_eq!(convert(&reading, bytes(hex)), good(NINE_AND_TEN), "{rules}");
        let writing = format!("Call --many --from jer --to {rules}");
        assert_eq!(run(&mut command(&writing).0, NINE_AND_TEN.as_bytes()).1, bytes(hex), "{rules}");
    }
    let file = bytes("3003800109 300880010a81030ac29b");
    let text = convert("Call --many --from ber --to text", &file).1;
    assert!(
        text.starts_with("{ seconds 9 }\n{ seconds 10, note ") && text.lines().count() == 2,
        "{text}"
    );
    let json = convert("Call --many --from ber --to jer", &file).1;
    assert_eq!(json, "{\"seconds\":9}\n{\"seconds\":10,\"note\":\"\\n\\u009b\"}\n");
    assert_eq!(convert("Call --many --from ber --to jer", ""), good(""));
}

#[test]
fn a_bad_record_is_reported_with_its_number_and_offset_and_stops_no_other() {
    let file = bytes("cafe 01 3003800109 02 3003800164 03 300380010a 04 3003");
    let errors = [
        "record 2 at byte 9: cannot decode BER: Call.seconds: the integer is outside its range \
         at byte 2 of the record; `--allow constraints` admits this",
        "record 4 at byte 21: cannot decode BER: the stream ends inside the message at byte 2 of \
         the record",
        "converted 2 of 4 records",
    ];
    let arguments = "Call --many --skip 2 --record-header 1 --from ber --to jer";
    assert_eq!(convert(arguments, &file), bad(NINE_AND_TEN, &errors));
    let (status, output, errors) = convert(
        "Call --many --from ber --to uper --input hex --hex --allow constraints",
        "3003800164 300380010a",
    );
    assert_eq!((status, &*output), (Some(1), "0a\n"));
    assert!(
        errors.starts_with("error: record 1 at line 1: cannot encode UPER: Call.seconds"),
        "{errors}"
    );
    let errors = convert("Call --many --from oer --to jer", bytes("0009 0064 000a")).2;
    assert!(
        errors.contains("record 2 at byte 2") && errors.contains("after it cannot be found"),
        "{errors}"
    );
}

#[test]
fn a_run_of_filler_is_one_error_unless_it_is_allowed() {
    let file = [bytes("3003800109"), vec![0xff; 50_000], bytes("300380010a")].concat();
    let error = "cannot decode BER at byte 5: filler stands where a record should start; \
        `--allow filler` admits this";
    assert_eq!(convert("Call --many --from ber --to jer", &file), bad(NINE_AND_TEN, &[error]));
    assert_eq!(
        convert("Call --many --allow filler --from ber --to jer", &file),
        good(NINE_AND_TEN)
    );
}

#[test]
fn lines_of_text_are_read_however_they_are_saved_and_laid_out() {
    for (rules, text) in [
        ("ber", "3003800109\n300380010A\n"),
        ("ber", "\n 30 03 80 01 09 \n\n\u{feff}0x30,0x3,0x80,0x1,0xa"),
        ("ber", "3003800109 300380010a\n"),
        ("ber", "3003800\n1093003\n80010a\n"),
        ("ber", "MAOAAQk=\n\nMAOAAQo=\n"),
        ("ber", "MAOAA\nQkwA4\nABCg==\n"),
        (
            "ber",
            "One:\n-----BEGIN C-----\nMAOAAQk=\n-----END C-----\n-----BEGIN C-----\nMAOAAQo=\n-----END C-----",
        ),
        ("uper", "09\n\n0a"),
        ("oer", "0009 000a\n"),
        ("jer", "{\"seconds\": 9}\n\n\u{feff}{\"seconds\": 10}"),
        ("jer", "{\"seconds\":9}{\"seconds\":10} \n"),
        ("jer", "{\"seconds\":9}\n{\n  \"seconds\": 10\n}\n"),
        ("jer", "{ \"seconds\":\n9 }\n{ \"seconds\":\n10 }\n"),
    ] {
        for file in savings(text) {
            let outcome = convert(&format!("Call --many --from {rules} --to jer"), &file);
            assert_eq!(outcome, good(NINE_AND_TEN), "{text}: {file:?}");
        }
    }
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_stops_no_other() {
    for (rules, text, cause) in [
        ("ber", "3003800109\r\n\r\n30038001\r\n300380010a", "ends inside the message"),
        (
            "ber",
            "3003800109\n\n30038001O1\n300380010a",
            "unexpected 'O' in hex at line 3, column 9",
        ),
        ("uper", "09\n\n0700\n0a\n", "`--allow trailing-data`"),
        ("jer", "{\"seconds\":9}\n\n{\"seconds\":7,\n{\"seconds\":10}\n", "at line 3, column"),
        ("jer", "{\"seconds\":9}\n\n{\"note\":\"}{\n{\"seconds\":10}\n", "at line 3, column"),
        (
            "jer",
            "{\"seconds\":9}\n\n  {\"seconds\":true}\n{\"seconds\":10}\n",
            "at line 3, column 14",
        ),
        ("jer", "{\"seconds\":9}\n\nnot JSON at all\n{\"seconds\":10}\n", "at line 3, column"),
        (
            "jer",
            "{\"seconds\":9}\n\n{\n  \"seconds\": 7\n{\n  \"seconds\": 10\n}",
            "cannot decode JER",
        ),
    ] {
        let (status, output, errors) =
            convert(&format!("Call --many --from {rules} --to jer"), text);
        assert_eq!(
            (status, &*output, errors.lines().count()),
            (Some(1), NINE_AND_TEN, 2),
            "{errors}"
        );
        assert!(
            errors.starts_with("error: record 2 at line 3: ") && errors.contains(cause),
            "{errors}"
        );
    }
    for (rules, text) in [("uper", "0900\n0a0000\n"), ("ber", "3003800109 00\n300380010a 90")] {
        let arguments = format!("Call --many --allow trailing-data --from {rules} --to jer --hex");
        assert_eq!(convert(&arguments, text), good(NINE_AND_TEN));
    }
}

#[test]
fn text_longer_than_any_buffer_gives_the_same_records_at_any_width() {
    let file = [bytes("048203e8"), (0..1000).map(|n| n as u8).collect()].concat().repeat(80);
    let (hex, base64) = (base16ct::lower::encode_string(&file), STANDARD.encode(&file));
    let cut = |text: &str, width, between: &[u8]| {
        Vec::from_iter(text.as_bytes().chunks(width)).join(between)
    };
    let escaped = [&b"\\x"[..], &cut(&hex, 2, b"\\x")].concat();
    let texts = [cut(&hex, 60, b"\n"), cut(&hex, 75, b"\r\n"), cut(&hex, 2, b" "), escaped];
    let more = [
        cut(&hex, 2008, b"\n"),
        format!(" 0x{hex}").into(),
        cut(&base64, 70, b"\n"),
        base64.into(),
    ];
    for (index, text) in texts.iter().chain(&more).enumerate() {
        let (status, output, errors) = run(&mut command("Blob --many --from der --to der").0, text);
        assert!(status == Some(0) && output == file, "{index}: {errors:.300}");
    }
}

#[test]
fn the_elements_of_a_list_are_given_in_every_rule() {
    for (rules, input) in [
        ("ber", bytes("3012 800101 a10a 3003800109 300380010a 8201ff")),
        ("ber", bytes("3080 800101 a180 3080 800109 0000 300380010a 0000 0000")),
        ("der", "300f 800101\n  a10a\n    3003800109\n    300380010a\n".into()),
        ("oer", bytes("00 0101 0102 0009 000a")),
        ("jer", r#"{"sender": 1, "calls": [{"seconds": 9}, {"seconds": 10}]}"#.into()),
        ("jer --many", "{\"sender\":1,\"calls\":[{\"seconds\":9}]}\n{\"sender\":2,\"calls\":[{\"seconds\":10}]}".into()),
        ("ber --many", bytes("300a 800101 a105 3003800109 300a 800102 a105 300380010a")),
    ] {
        let outcome = convert(&format!("Batch --each calls --to jer --from {rules}"), input);
        assert_eq!(outcome, good(NINE_AND_TEN), "{rules}");
    }
    let outcome = convert("Blobs --each . --from ber --to oer --hex", "3005 0400 040107");
    assert_eq!(outcome, good("00\n0107\n"));
}

#[test]
fn a_bad_element_stops_no_other_and_a_message_that_is_cut_short_is_an_error() {
    let errors = [
        "element 2 at byte 12: cannot decode BER: calls: expected SEQUENCE, found NULL at byte 0 of the element",
        "cannot decode BER at byte 19: the stream ends before the list does",
        "converted 2 of 3 elements",
    ];
    let file = bytes("3080 800101 a180 3003800109 0500 300380010a");
    assert_eq!(convert("Batch --each calls --from ber --to jer", file), bad(NINE_AND_TEN, &errors));
    let error = "`--each`: the message has no member `call`; it has `sender`, `calls` and `last`";
    assert_eq!(convert("Batch --each call --from ber --to jer", ""), bad("", &[error]));
    assert_eq!(convert("Batch --each calls --from ber --to jer", "").0, Some(1));
}

fn spawn(arguments: &str) -> (Child, TempDir) {
    let (mut command, folder) = command(arguments);
    (command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(), folder)
}

#[test]
fn a_record_is_written_before_the_next_has_come() {
    for (rules, record) in [
        ("ber", &b"\x30\x03\x80\x01\x09"[..]),
        ("oer", b"\x00\x09"),
        ("ber", b"3003800109\n"),
        ("uper", b"09\n"),
        ("jer", b"{\"seconds\":9}\n"),
    ] {
        let (mut child, _folder) = spawn(&format!("Call --many --from {rules} --to jer"));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            child.stdin.as_ref().unwrap().write_all(record).unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), "{\"seconds\":9}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hundred_megabytes_go_through_in_a_third_of_that() {
    let blob = [bytes("04830f4240"), vec![7; 1_000_000]].concat();
    for (arguments, front, back) in [
        ("Blob --many", "", ""),
        ("Blobs --each .", "3080", "0000"),
        ("Blobs --each .", "308405f5e2f4", ""),
    ] {
        let (mut child, _folder) = spawn(&format!("{arguments} --from ber --to der"));
        let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let count = std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
        input.write_all(&bytes(front)).unwrap();
        (0..100).for_each(|_| input.write_all(&blob).unwrap());
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        assert!(peak.parse::<u32>().unwrap() < 33_000, "{arguments}: {peak} kB");
        input.write_all(&bytes(back)).unwrap();
        drop(input);
        assert!(child.wait().unwrap().success());
        assert_eq!(count.join().unwrap().unwrap(), 100 * blob.len() as u64);
    }
}

#[test]
#[ignore = "needs ASN1_CORPUS"]
fn the_calls_of_a_tap3_file_come_out_one_a_line() {
    let schema = crate::faults::corpus().join("published/tap3/TAP-0312.asn");
    let call = |seconds| format!("6e08 7f7205 5f815f01{seconds}");
    let calls = format!("{} {}", call("09"), call("0a"));
    let json = |seconds| {
        format!(
            "{{\"gprsCall\":{{\"gprsBasicCallInformation\":{{\"totalCallEventDuration\":{seconds}}}}}}}\n"
        )
    };
    for hex in [
        format!("611a 6400 6314 {calls} 6f00"),
        format!("6180 6480 0000 6380 {calls} 0000 6f00 0000"),
    ] {
        let mut command = asn1(
            "convert --type DataInterChange --from ber --to jer --each transferBatch.callEventDetails",
        );
        let (status, output, errors) = run(command.arg("--schema").arg(&schema), &bytes(&hex));
        assert_eq!((status, output), (Some(0), (json(9) + &json(10)).into_bytes()), "{errors}");
    }
}
