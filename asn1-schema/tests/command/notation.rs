//! `--from text`.

use std::fs;

use crate::faults::corpus;
use crate::{asn1, run};

const TYPES: &str = r#"
    T ::= SEQUENCE {
        id INTEGER { none(0), all(255) },
        flags BIT STRING { a(0), b(1), c(9) } OPTIONAL,
        kind CHOICE { off NULL, level INTEGER (0..7), ... } OPTIONAL,
        mode ENUMERATED { slow, fast, ... } DEFAULT slow,
        ...
    }
    most INTEGER ::= 200
    pkcs OBJECT IDENTIFIER ::= { 1 2 840 113549 1 }
    Tree ::= SEQUENCE OF Tree
    Ids ::= SEQUENCE OF id INTEGER
    Oid ::= OBJECT IDENTIFIER  Real ::= REAL  Big ::= INTEGER  Octets ::= OCTET STRING
    Text ::= UTF8String  Old ::= TeletexString  Day ::= DATE  Mode ::= ENUMERATED { slow, fast }
    C ::= CLASS { &id INTEGER UNIQUE, &Type }
    Set C ::= { { &id 1, &Type BOOLEAN } | { &id 2, &Type Ids }, ... }
    Open ::= SET { id C.&id ({Set}), value C.&Type ({Set}{@id}) }
    Far ::= SEQUENCE { head SEQUENCE { id C.&id ({Set}) }, body SEQUENCE OF CHOICE { value C.&Type ({Set}{@head.id}) } }
    Inside ::= OCTET STRING (CONTAINING Ids)
    Algorithm ::= SEQUENCE { parameters ANY }  Small ::= SEQUENCE { n INTEGER (0..7) }
"#;

/// The exit status, the output and the errors.
pub fn convert(
    types: &str,
    arguments: &str,
    input: impl AsRef<[u8]>,
) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("m.asn");
    fs::write(&schema, format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN {types} END")).unwrap();
    let (status, output, errors) =
        run(asn1(&format!("convert {arguments} --schema")).arg(schema), input.as_ref());
    (status, String::from_utf8(output).unwrap(), errors)
}

fn to_der(ty: &str, text: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    convert(TYPES, &format!("--type {ty} --from text --to der --hex"), text)
}

#[test]
fn each_form_of_a_value_has_its_encoding() {
    for (ty, text, der) in [
        ("T", "{ id all, flags { b, c } /* a /* nested */ comment */ }", "3009800200ff8103064040"),
        ("T", "m T ::= { mode fast, id M.most } -- any order", "3007800200c8830101"),
        ("T", "n INTEGER ::= -3  m T ::= { id n, flags '101'B, mode slow }", "30078001fd810205a0"),
        ("Ids", "{ id 1, id most }", "3007020101020200c8"),
        ("Oid", "{ iso member-body us(840) 113549 }", "06062a864886f70d"),
        ("Oid", "{ pkcs 1 11 }", "06092a864886f70d01010b"),
        ("Real", "2.5", "090380ff05"),
        ("Real", "{ mantissa 25, base 10, exponent -1 }", "09070332352e452d31"),
        ("Real", "{ mantissa -3, base 2, exponent 4 }", "0903c00403"),
        ("Real", "MINUS-INFINITY", "090141"),
        (
            "Big",
            "340282366920938463463374607431768211456",
            "02110100000000000000000000000000000000",
        ),
        ("Octets", "'CA F\n E1'H", "0403cafe10"),
        ("Text", r#"{ "a""b", {0, 10}, {0, 0, 32, 172} }"#, "0c076122620ae282ac"),
        ("Old", "\"é\"", "1401e9"),
        ("Day", "\"2024-02-29\"", "1f1f083230323430323239"),
        ("Open", "{ value Ids : { 5 }, id 2 }", "310a800102a1053003020105"),
        ("Open", "{ id 3, value _encoded : { rules \"DER\", hex '0500'H } }", "3107800103a1020500"),
        (
            "Far",
            "{ head { id 1 }, body { value : BOOLEAN : TRUE } }",
            "300ca003800101a105a0030101ff",
        ),
        ("Inside", "CONTAINING { 5 }", "04053003020105"),
        ("Algorithm", "{ parameters NULL : NULL }", "3004a0020500"),
        ("Algorithm", "{ parameters OBJECT IDENTIFIER : { 1 2 } }", "3005a00306012a"),
        ("Algorithm", "{ parameters Ids : { 5, most } }", "300ba0093007020105020200c8"),
        (
            "Algorithm",
            "{ parameters Algorithm : { parameters Mode : fast } }",
            "3009a0073005a0030a0101",
        ),
        ("Open", "{ id 3, value Small : { n 1 } }", "310a800103a1053003800101"),
    ] {
        assert_eq!(to_der(ty, text), (Some(0), format!("{der}\n"), String::new()), "{text}");
        let again = convert(TYPES, &format!("--type {ty} --from der --hex --to text"), der).1;
        assert_eq!(to_der(ty, &again).1.trim(), der, "{again}");
    }
}

#[test]
fn the_value_of_an_any_is_encoded_in_the_rules_of_the_output() {
    for (rules, expected) in [
        ("uper", "01a0\n"),
        ("oer", "0105\n"),
        ("jer", "{\"parameters\":{\"_encoded\":{\"rules\":\"DER\",\"hex\":\"3003800105\"}}}\n"),
    ] {
        let arguments = format!("--type Algorithm --from text --to {rules} --hex --many");
        assert_eq!(convert(TYPES, &arguments, "{ parameters Small : { n 5 } }").1, expected);
    }
}

#[test]
fn a_file_is_read_as_an_editor_saves_it() {
    assert!(to_der("Text", b"\"caf\xe9\"").2.contains("not UTF-8 at line 1, column 5"));
    let utf16: Vec<u8> = "\u{feff}{ id 7 }\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [utf16, "\u{feff}{\u{a0}id 7\r\n}".into()] {
        assert_eq!(to_der("T", &text), (Some(0), "3003800107\n".into(), String::new()));
    }
}

#[test]
fn a_mistake_is_named_with_its_member_line_and_column() {
    for (ty, text, words) in [
        (
            "T",
            "{ id 1,\n  mdoe fast }",
            "T: the type has no component `mdoe`; did you mean `mode`? at line 2, column 3",
        ),
        (
            "T",
            "{ id 1, kind level : TRUE }",
            "T.kind.level: expected a number, found `TRUE` at line 1, column 22",
        ),
        ("T", "{ mode fast }", "lacks the component `id`"),
        ("T", "{ id 1, id 2 }", "`id` is given twice"),
        ("T", "{ id 1, mode fsat }", "did you mean `fast`?"),
        ("T", "{ id 1, kind level : 8 }", "T.kind.level"),
        ("T", "{ id 1 } { id 2 }", "`--many` converts them all"),
        ("T", "m U ::= { id 1 }", "`U` is neither `T` nor a type inside it"),
        ("T", "-- nothing", "no value"),
        ("Ids", "{ 1, 2.5 }", "Ids[1]: expected a whole number"),
        ("Day", "\"2023-02-29\"", "line 1, column 1"),
        ("Open", "{ id 1, value Ids : { 5 } }", "the key selects the type `BOOLEAN`"),
        (
            "Open",
            "{ id 3, value _encoded : { rules \"DER\", hex '0501'H } }",
            "not valid in its rules",
        ),
        ("Algorithm", "{ parameters Smal : { n 1 } }", "did you mean `Small`?"),
        (
            "Algorithm",
            "{ parameters Small : { n 8 } }",
            "Algorithm.parameters.n: the integer is outside",
        ),
        ("Algorithm", "{ parameters 5 }", "expected `Type : value`"),
        ("Text", "\"open", "no closing quote"),
    ] {
        for to in ["der", "text"] {
            let (status, output, errors) =
                convert(TYPES, &format!("--type {ty} --from text --to {to}"), text);
            assert!(
                status == Some(1) && output.is_empty() && errors.contains(words),
                "{text}: {errors}"
            );
        }
    }
}

#[test]
fn many_takes_assignments_and_bare_values_and_goes_on_after_a_bad_one() {
    let text = "-- a heading with a {\nseven INTEGER ::= 7\nfirst T ::=\n{\n  id seven -- }\n}\n\
        broken T ::= { id 1,\nsecond T ::= first\n{ id 1 } { id 2 }\n{ id \"3 }\n{ id 4\n{ id 5 }\n/* the end */\n";
    let (status, output, errors) =
        convert(TYPES, "--type T --from text --to uper --hex --many", text);
    assert_eq!(output, "001070\n001070\n001010\n001020\n001050\n", "{errors}");
    for words in
        ["record 2 at line 7", "record 6 at line 10", "record 7 at line 11", "converted 5 of 8"]
    {
        assert!(status == Some(1) && errors.contains(words), "{errors}");
    }
    let items = convert(TYPES, "--type Mode --from text --to der --hex --many", "slow\nfast\n");
    assert_eq!(items.1, "0a0100\n0a0101\n");
}

#[test]
fn what_a_newer_sender_added_comes_back_from_text() {
    let newer = "T ::= SEQUENCE { id INTEGER, flags BIT STRING OPTIONAL, kind CHOICE { off NULL, level INTEGER (0..7), ..., on BOOLEAN } OPTIONAL,
        mode ENUMERATED { slow, fast, ..., idle } DEFAULT slow, ..., more INTEGER }";
    for rules in ["der", "aper", "oer"] {
        let sent = convert(
            newer,
            &format!("--type T --from text --to {rules} --hex"),
            "{ id 1, kind on : TRUE, mode idle, more 9 }",
        )
        .1;
        let text = convert(TYPES, &format!("--type T --from {rules} --hex --to text"), &sent).1;
        assert_eq!(text.matches("_encoded").count(), 3, "{text}");
        assert_eq!(
            convert(TYPES, &format!("--type T --from text --to {rules} --hex"), text).1,
            sent
        );
    }
}

#[test]
fn the_limits_on_depth_and_memory_hold_even_through_names() {
    let doubling = (1..60).map(|n| format!("t{n} Tree ::= {{ t{0}, t{0} }} ", n - 1));
    let deepening = (1..200).map(|n| format!("t{n} Tree ::= {{ t{} }} ", n - 1));
    for (text, flags, words) in [
        ("{".repeat(100_000), "", "`--max-depth` raises"),
        ("{".repeat(100_000), "--max-depth 1000000", "nests deeper"),
        (format!("t0 Tree ::= {{}} {}", String::from_iter(doubling)), "", "`--max-memory` raises"),
        (format!("t0 Tree ::= {{}} {}", String::from_iter(deepening)), "", "`--max-depth` raises"),
        (
            format!("{{ {} {{}} }}", "{},".repeat(10_000)),
            "--max-memory 100000",
            "`--max-memory` raises",
        ),
    ] {
        let (status, _, errors) =
            convert(TYPES, &format!("--type Tree --from text --to der --hex --many {flags}"), text);
        assert!(status == Some(1) && errors.contains(words), "{errors}");
    }
    let errors = to_der("Algorithm", "{ parameters Algorithm : ".repeat(10_000)).2;
    assert!(errors.contains("`--max-depth` raises"), "{errors}");
}

#[test]
#[ignore = "needs ASN1_CORPUS"]
fn each_message_of_the_corpus_comes_back_from_text_as_its_bytes() {
    let mut carried = 0;
    for entry in fs::read_dir(corpus().join("messages")).unwrap() {
        let path = entry.unwrap().path();
        let (table, set) = (fs::read_to_string(&path).unwrap(), path.file_stem().unwrap());
        let mut groups = std::collections::BTreeMap::<_, String>::new();
        for row in table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))) {
            *groups.entry((row[1], row[2])).or_default() += &format!("{}\n", row[3]);
        }
        for ((ty, rules), sent) in groups {
            // H.245 has some of the same names as H.225.
            let module = if set == "h225" && !ty.contains('.') { "H323-MESSAGES." } else { "" };
            let convert = |from: &str, to: &str, input: &[u8]| {
                let mut command = asn1(&format!(
                    "convert --many --hex --type {module}{ty} --from {from} --to {to} --schema"
                ));
                let (status, output, errors) =
                    run(command.arg(corpus().join("schemas").join(set)), input);
                assert_eq!(status, Some(0), "{ty}: {errors}");
                String::from_utf8(output).unwrap()
            };
            let back = convert("text", rules, convert(rules, "text", sent.as_bytes()).as_bytes());
            // A sender's BER may have other lengths than we write.
            assert!(back == sent || back == convert(rules, rules, sent.as_bytes()), "{ty}");
            carried += back.lines().count();
        }
    }
    assert_eq!(carried, 340);
}
