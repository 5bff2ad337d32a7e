//! An error that a flag would lift names that flag, and speaks of nothing in Rust.

use crate::convert::convert_as;
use crate::many::convert;

const PEM: &str = "-----BEGIN CALL-----\nMAOAAQk=\n-----END CALL-----\n";

#[test]
fn the_flag_that_an_error_names_lifts_it() {
    let calls = format!("30820137 800101 a1820130 {} 3007800101810261 62", "3003800109".repeat(59));
    for (given, rules, input, named) in [
        ("Call", "der", "3004 80020009", "--allow padded-numbers"),
        ("Call", "der", "3003 800109 0000", "--allow trailing-data"),
        ("Call", "uper", "0900", "--allow trailing-data"),
        ("Call", "ber", "3004 9f000109", "--allow long-tags"),
        ("Call", "der", "3080 800109 0000", "--from ber"),
        ("Call", "cer", "3003 800109", "--from ber"),
        ("Blob", "coer", "8101 07", "--from oer"),
        ("Call", "ber", "3003800109 300380010a", "--many"),
        ("Call", "ber", "3003800109 ffff 300380010a", "--many --allow filler"),
        ("Call", "uper", "09\n0a\n", "--many"),
        ("Call", "jer", "{\"seconds\":9}\n{\"seconds\":10}\n", "--many"),
        ("Batch --each calls", "der", "3080 800101 a100 0000", "--from ber"),
        ("Batch --each calls", "ber", "3005 800101 a100 0d0a", "--allow trailing-data"),
        ("Batch --max-memory 2000", "ber", &calls, "--each calls"),
        (
            "Blobs --max-memory 100",
            "ber",
            "3010 0400 0400 0400 0400 0400 0400 0400 0400",
            "--each .",
        ),
    ] {
        let from = format!("--from {rules}");
        let (status, _, errors) = convert(&format!("{given} --to jer --hex {from}"), input);
        assert!(status == Some(1) && errors.contains(&format!("`{named}`")), "{input}: {errors}");
        let from = if named.starts_with("--from") { "" } else { &from };
        let (status, _, errors) = convert(&format!("{given} --to jer --hex {from} {named}"), input);
        assert_eq!((status, &*errors), (Some(0), ""), "{input}");
    }
}

#[test]
fn pem_and_json_are_called_that_when_something_else_is_expected() {
    for many in ["", "--many"] {
        for (arguments, input, expected) in [
            ("--from der --input binary", PEM, "the input is PEM, which `--input pem` reads"),
            ("--from der --hex", PEM, "the input is PEM, which `--input pem` reads"),
            ("--from jer", PEM, "the input is PEM, not JSON"),
            ("--from der", "{\"seconds\": 9}", "looks like JSON, which `convert --from jer` reads"),
        ] {
            let (status, _, errors) = convert(&format!("Call --to text {arguments} {many}"), input);
            assert!(status == Some(1) && errors.contains(expected), "{arguments} {many}: {errors}");
        }
    }
}

#[test]
fn no_error_speaks_of_rust() {
    let open = "SEQUENCE { id C.&id ({S}), value C.&T ({S}{@id}) }
        C ::= CLASS { &id INTEGER UNIQUE, &T }  S C ::= { { &id 1, &T NULL } }";
    let nested = "3080".repeat(100_000);
    for (ty, arguments, input) in [
        (open, "ber", "3007 800109 a1020500"),
        ("REAL", "ber", "0904 817fff01"),
        ("REAL", "jer", "1e999"),
        ("INTEGER (0..255)", "ber", "02020100"),
        ("INTEGER (0..255, ...)", "ber --allow constraints", "0200"),
        ("OCTET STRING", "oer", "89 010000000000000000"),
        ("SEQUENCE OF T", "ber", &nested),
        ("SEQUENCE OF T", "ber --max-depth 1000000", &nested),
        ("SEQUENCE OF NULL", "oer", "04 ffffffff"),
    ] {
        let (status, _, errors) =
            convert_as(ty, &format!("--to oer --hex --from {arguments}"), input.as_bytes());
        // The interpreter may hold a REAL that no `f64` can.
        assert!(status == Some(1) || ty == "REAL", "{ty}: {errors}");
        for word in ["Rust", "Options", "Allow", "::", "variant", "usize", "max_"] {
            assert!(!errors.contains(word), "{ty}: {errors}");
        }
    }
}

#[test]
fn a_fault_that_has_no_such_name_is_a_wrong_call_that_lists_the_names() {
    let (status, _, errors) = convert("Call --from ber --to jer --allow filler,padding", "");
    assert!(
        status == Some(2) && errors.contains("'padding'") && errors.contains("padded-numbers, "),
        "{errors}"
    );
    assert_eq!(convert("Call --from jer --to ber --many --skip 2", "").0, Some(2));
}
