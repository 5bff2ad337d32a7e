//! Input as people have it.

use crate::dump;

const TREE: &str = "0  2+5    SEQUENCE\n2  2+3      OCTET STRING fbffbe\n";

fn pem(label: &str, body: &str) -> String {
    format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----\n")
}

/// `text` as editors and shells save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn binary_hex_and_base64_are_told_apart_however_they_are_saved() {
    let expected = (Some(0), TREE.to_owned(), String::new());
    assert_eq!(dump("-", b"\x30\x05\x04\x03\xfb\xff\xbe"), expected);
    for (form, text) in [
        ("hex", "30050403fbffbe"),
        ("hex", "  30 05\t04\u{a0}03\nFB FF BE\n\n"),
        ("hex", "30:05:04:03:\n    fb:ff:be\n"),
        ("hex", "30-05-04-03-FB-FF-BE"),
        ("hex", "0x30050403FBFFBE\n"),
        ("hex", "0x30, 0x5, 0X04, 0x3,\n0xfb, 0xff, 0xbe,"),
        ("hex", r"\x30\x05\x04\x03\xfb\xff\xbe"),
        ("hex", "30050\n403fb\nffbe\n"),
        ("base64", "MAUEA/v/vg==\n"),
        ("base64", " MAUEA\n /v/vg"),
        ("base64", "MAUEA_v_vg"),
    ] {
        for file in savings(text) {
            assert_eq!(dump("", &file), expected, "{file:?}");
        }
        assert_eq!(dump(&format!("--input {form}"), text), expected, "{text}");
    }
}

#[test]
fn pem_blocks_are_found_among_other_text() {
    let (first, second) = (pem("A B", "  MAUEA/v/\n  vg==  "), pem("C", "Comment: x\n\nBQA="));
    let text = format!("Café\n{first}----\n\u{feff}{second}{}end\0", first.replace('\n', " "));
    let expected =
        format!("A B at line 2\n{TREE}C at line 7\n0  2+0    NULL\nA B at line 12\n{TREE}");
    let latin1 = text.chars().filter_map(|c| u8::try_from(c).ok()).collect();
    for file in savings(&text).into_iter().chain([latin1]) {
        assert_eq!(dump("", &file), (Some(0), expected.clone(), String::new()), "{file:?}");
    }
}

#[test]
fn blank_lines_in_a_pem_block_are_passed_over() {
    let text = pem("A", "MAUE\nA/v/\nvg==").replace('\n', "\r\r\n");
    assert_eq!(dump("", text), (Some(0), format!("A at line 1\n{TREE}"), String::new()));
}

#[test]
fn a_binary_message_that_holds_pem_is_binary() {
    let inner = pem("A", "BQA=");
    let (status, tree, _) = dump("", [&[4, inner.len() as u8], inner.as_bytes()].concat());
    assert!(status == Some(0) && tree.contains(r#"OCTET STRING "-----BEGIN A-----\n"#), "{tree}");
}

#[test]
fn a_fault_in_the_text_has_its_line_and_column_after_what_came_before_it() {
    for (arguments, text, cause) in [
        ("", "3005\r\n0403 fbfg", "unexpected 'g' in hex at line 2, column 9"),
        ("", "30 05 04 3 fb ff be", "a hex digit lacks the other of its pair at line 1, column 10"),
        ("", "30\n05\n4\n3\n", "a hex digit lacks the other of its pair at line 3, column 1"),
        ("--input base64", "MAUE\nA/é/vg==", "unexpected 'é' in base64 at line 2, column 3"),
        (
            "",
            &("3000\n".repeat(20) + "\x1b[0m"),
            "unexpected '\\u{1b}' in hex at line 21, column 1",
        ),
        ("--input base64", "MAUEA", "in the middle of an octet at line 1, column 5"),
        ("", &pem("A", "MAUE*"), "A at line 1: unexpected '*' in base64 at line 2, column 5"),
        ("", "-----BEGIN A-----\nMAUE\n", "expected `-----END A-----` at line 3, column 1"),
        ("", "-----BEGIN A-----\nMAUE\n-----END B-----", "expected `-----END A-----` at line 3"),
    ] {
        let (status, tree, errors) = dump(arguments, text);
        assert!(status == Some(1) && errors.contains(cause), "{text}: {errors}");
        assert!(tree.contains("SEQUENCE"), "{text}: {tree}");
    }
}

#[test]
fn a_bad_block_does_not_hide_the_next() {
    let key = pem("KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\nAAAA");
    let (status, tree, errors) =
        dump("", key + "-----BEGIN CUT-----\n" + &pem("A", "MAUEA/v/vg=="));
    assert!(status == Some(1) && tree.ends_with(TREE), "{tree}");
    let expected = "error: KEY at line 1: the block is marked as encrypted at line 1, column 1\n\
        error: CUT at line 7: expected `-----END CUT-----` at line 8, column 1\n";
    assert_eq!(errors, expected);
}

#[test]
fn input_of_no_certain_form_names_the_flag_or_the_cause() {
    for (arguments, text, cause) in [
        ("", "BAEA", "could be hex or base64; say `--input hex` or `--input base64`"),
        ("", "Hello, world!", "`--input binary`"),
        ("", "Some text", "was read as base64, which `--input` changes"),
        ("", "", "the input is empty"),
        ("--input hex", " \n", "the input is empty"),
        ("--input pem", "3000", "no line like `-----BEGIN"),
        ("missing.der", "", "cannot read \"missing.der\""),
    ] {
        let (status, _, errors) = dump(arguments, text);
        assert!(status == Some(1) && errors.contains(cause), "{text}: {errors}");
    }
    assert_eq!(dump("--input base64", "BAEA").1, "0  2+1    OCTET STRING 00\n");
    assert_eq!(dump("--input octal", "").0, Some(2));
}
