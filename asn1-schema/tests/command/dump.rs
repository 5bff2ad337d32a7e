//! What `asn1 dump` shows. The encodings are worked from X.690.

use std::process::Stdio;

use crate::{asn1, dump, with_input};

/// The lines of a tree without their two columns.
fn elements(tree: &str) -> Vec<&str> {
    let margin = tree.find(|c: char| c.is_ascii_uppercase() || c == '[').unwrap_or(0);
    tree.lines().map(|line| &line[margin..]).collect()
}

#[test]
fn each_type_has_a_readable_value() {
    for (hex, expected) in [
        ("010100", "BOOLEAN FALSE"),
        ("0202ff7f", "INTEGER -129"),
        ("0209008000000000000001", "INTEGER 008000000000000001 (64 bits)"),
        ("0209800000000000000001", "INTEGER 800000000000000001 (negative)"),
        ("0a0103", "ENUMERATED 3"),
        ("090380ff03", "REAL 1.5"),
        ("0500", "NULL"),
        ("030205a0", "BIT STRING '101'B"),
        ("030604aabbccddf0", "BIT STRING aabbccddf0 (36 bits)"),
        ("0603550403", "OBJECT IDENTIFIER 2.5.4.3 (commonName)"),
        ("0603883703", "OBJECT IDENTIFIER 2.999.3"),
        ("0d03c27b03", "RELATIVE-OID 8571.3"),
        ("170d3939313233313233353935395a", r#"UTCTime "991231235959Z" (1999-12-31 23:59:59)"#),
        ("180b323032343032323931325a", r#"GeneralizedTime "2024022912Z" (2024-02-29 12:00:00)"#),
        ("0c03c3a921", r#"UTF8String "é!""#),
        ("1e0400e920ac", r#"BMPString "é€""#),
        ("1c040001f600", r#"UniversalString "😀""#),
        ("0400", r#"OCTET STRING """#),
        ("0403616263", r#"OCTET STRING "abc""#),
        ("0403ff0001", "OCTET STRING ff0001"),
        ("800141", r#"[0] 41 ("A")"#),
        ("7f810000", "[APPLICATION 128]"),
        ("c201ff", "[PRIVATE 2] ff"),
    ] {
        let (status, tree, errors) = dump("--input hex", hex);
        assert_eq!((status, elements(&tree), &*errors), (Some(0), vec![expected], ""));
    }
}

#[test]
fn control_characters_in_the_data_are_escaped() {
    for (hex, expected) in [
        ("16061b5b324a0a07", r#"IA5String "\x1b[2J\n\x07""#),
        ("0c08c29be280ae225cff", r#"UTF8String "\u{9b}\u{202e}\"\\\xff""#),
        ("1e02001b", r#"BMPString "\x1b""#),
        ("0404611b6263", "OCTET STRING 611b6263"),
    ] {
        assert_eq!(elements(&dump("--input hex", hex).1), [expected]);
    }
    let (_, tree, errors) = dump("", "-----BEGIN A\u{202e}-----\nBQA\u{1b}");
    assert!(tree.starts_with("A\\u{202e} at line 1"), "{tree}");
    assert!(errors.contains("unexpected '\\u{1b}'"), "{errors}");
}

#[test]
fn der_inside_a_string_is_shown_if_it_fills_the_string() {
    let (status, tree, _) = dump("", "040a 0308 00 3005 0403 020105  0404 02010500  0403 800105");
    let expected = [
        "OCTET STRING (encapsulates)",
        "  BIT STRING (encapsulates)",
        "    SEQUENCE",
        "      OCTET STRING (encapsulates)",
        "        INTEGER 5",
        "OCTET STRING 02010500",
        "OCTET STRING 800105",
    ];
    assert_eq!((status, elements(&tree)), (Some(0), expected.to_vec()));
    // It only looks like a padded INTEGER.
    assert_eq!(dump("", "0404 02020005").0, Some(0));
}

#[test]
fn indefinite_lengths_and_segments_are_shown_as_they_were_sent() {
    let expected = " 0  2+inf  SEQUENCE
 2  2+inf    OCTET STRING (constructed)
 4  3+1        OCTET STRING ff
 8  2+0        end-of-contents
10  2+0      end-of-contents
";
    assert_eq!(dump("", "3080 2480 048101ff 0000 0000"), (Some(0), expected.into(), "".into()));
}

#[test]
fn card_tags_have_a_remark_and_filler_is_named() {
    let hex = "00 770d 9f020110 0000 bf0c04 1f020105 ff 0500 ffffff 0000 ff2100 5f1f00 ff";
    let expected = r#" 0         (filler: 1 byte of 00)
 1  2+13   [APPLICATION 23]
 3  3+1      [2] 10 (tag 9f02 in the long form)
 7           (filler: 2 bytes of 00)
 9  3+4      [12] (tag bf0c in the long form)
12  3+1        INTEGER 5 (tag 1f02 in the long form)
16  3+0    [PRIVATE 5] (tag ff05 in the long form)
19         (filler: 3 bytes of ff)
22         (filler: 2 bytes of 00)
24  3+0    [PRIVATE 33]
27  3+0    [APPLICATION 31] ""
30         (filler: 1 byte of ff)
"#;
    assert_eq!(dump("", hex), (Some(0), expected.into(), "".into()));
}

#[test]
fn damaged_input_shows_all_that_could_be_read_and_then_the_error() {
    for (hex, last, cause) in [
        (
            "3009 0500 0405 aabb",
            "(cut short)",
            "STRING at byte 4 has 2 of its 5 bytes when the input",
        ),
        ("3080 0500", "(cut short)", "SEQUENCE at byte 0 has no end-of-contents when the input"),
        ("3003 0405aa 0101ff", "BOOLEAN TRUE", "1 of its 5 bytes when the element around it ends"),
        ("3003 04ff00 0101ff", "BOOLEAN TRUE", "the reserved octet ff at byte 2"),
        ("0500 30", "(unreadable) 30", "the input ends inside a header at byte 2"),
        ("3002 0000", "(unreadable) 0000", "an end-of-contents is out of place at byte 2"),
        ("0500 0480", "(unreadable) 0480", "has an indefinite length at byte 2"),
        ("0489 ff0000000000000000 aa", "(cut short)", "OCTET STRING at byte 0 has 1 of its"),
        ("02020005 0101ff", "BOOLEAN TRUE", "a needless leading octet at byte 0"),
        ("0500 2202 0500", "NULL", "the wrong form for its type at byte 2"),
    ] {
        let (status, tree, errors) = dump("--input hex", hex);
        assert!(tree.trim_end().ends_with(last), "{hex}:\n{tree}");
        assert!(status == Some(1) && errors.contains(cause), "{hex}: {errors}");
        assert_eq!(errors.lines().count(), 1, "{errors}");
    }
}

#[test]
fn deep_nesting_takes_no_stack_and_lines_stay_short() {
    let deep = [b"\x30\x80".repeat(10_000), vec![0; 20_000]].concat();
    let (status, tree, _) = dump("", deep);
    assert_eq!((status, tree.lines().count()), (Some(0), 20_000));
    assert!(tree.lines().all(|line| line.len() < 120));
    assert!(tree.contains("(depth 9999) SEQUENCE"));
}

#[test]
fn every_mutation_is_shown_without_a_panic_or_a_control_character() {
    let sample = b"\x30\x80\x04\x0a\x03\x08\x00\x30\x05\x04\x03\x02\x01\x05\x06\x03\x55\x04\x03\
        \x1e\x02\x00\x41\x09\x03\x80\xff\x03\x0a\x01\x01\x17\x0d991231235959Z\x0c\x02\xc3\xa9\0\0";
    let (mut random, mut file) = (fastrand::Rng::with_seed(690), String::new());
    for _ in 0..3000 {
        let mut bytes = sample.to_vec();
        for _ in 0..random.usize(1..4) {
            let most = if random.bool() { 0x3f } else { 0xff };
            bytes[random.usize(..sample.len())] = random.u8(..=most);
        }
        bytes.truncate(random.usize(1..2 * sample.len()));
        file += &pem::encode(&pem::Pem::new("M", bytes));
    }
    let (status, tree, errors) = dump("", file);
    assert_eq!((status, tree.matches("M at line").count()), (Some(1), 3000));
    assert!(!(tree + &errors).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_long_tree_has_every_offset_in_order() {
    let (status, tree, _) = dump("", b"\x02\x01\x07".repeat(60_000));
    let expected: String =
        (0..60_000).map(|n| format!("{:6}  2+1       INTEGER 7\n", 3 * n)).collect();
    assert!(status == Some(0) && tree == expected, "{tree:.200}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = asn1("dump");
    let command = with_input(&mut command, &b"\x05\x00".repeat(100_000));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
