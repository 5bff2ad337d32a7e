//! The examples, run as programs. Tests that need `openssl` are in the suite of that name.

mod certificates;
mod cms;

use asn1_core_suite::{example, stdout_of};

/// The exit status, standard output and standard error of an example that is given `file`.
fn run_on(name: &str, arguments: &[&str], file: &[u8]) -> (i32, Vec<u8>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    std::fs::write(&path, file).unwrap();
    let output = example(name).args(arguments).arg(path).output().unwrap();
    (output.status.code().unwrap(), output.stdout, String::from_utf8(output.stderr).unwrap())
}

fn printed(name: &str) -> String {
    String::from_utf8(stdout_of(&mut example(name))).unwrap()
}

#[test]
fn the_quickstart_shows_the_standard_bytes_and_errors_with_their_place() {
    let text = printed("quickstart");
    for expected in [
        r#"Reading { sensor: 7, site: "roof", samples: [215, -12], calibrated: false }"#,
        "DER  20 bytes  30128001078104726f6f66a207020200d70201f4",
        "OER  14 bytes  00000704726f6f66010200d7fff4",
        "UPER 10 bytes  0030f96fdf9812673080",
        "Reading.samples[1]: expected INTEGER, found BOOLEAN at byte 17",
        "A wrong value: Reading.samples[0]: ",
    ] {
        assert!(text.contains(expected), "no `{expected}` in:\n{text}");
    }
}

#[test]
fn a_relay_passes_on_the_item_alternative_and_field_that_it_does_not_know() {
    let text = printed("relay");
    let received = r#"hops: 1, priority: Urgent, command: Say("hi"), deadline: Some(500)"#;
    assert_eq!(text.matches(received).count(), 4, "{text}");
    assert!(text.contains("BER  3010800101810102a20482026869830201f4"), "{text}");
    assert!(text.contains("OER  8001028203026869020780"), "{text}");
}
