//! The form of the Rust that is written. `tests/imported` in the workspace compiles and runs it.

use asn1_schema::{Import, Memory};

const FEATURES: &str = include_str!("features.asn");

fn import(body: &str) -> Import {
    Import::new().text("m.asn", format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN\n{body}\nEND"))
}

fn code(import: Import) -> String {
    import.generate().unwrap().code().to_owned()
}

#[track_caller]
fn assert_holds(code: &str, expected: &[&str]) {
    let flat = code.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in expected {
        assert!(flat.contains(part), "no `{part}` in:\n{code}");
    }
}

#[test]
fn a_module_reads_as_if_written_by_hand() {
    let expected = r#"// Written by `asn1 import`. Edit the schema, not this file.

#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
pub mod m {
    extern crate alloc;
    use alloc::vec::Vec;
    use asn1_core::{Asn1Codec, UnknownAdditions};

    /// One measurement.
    #[derive(Debug, Clone, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags, extensible)]
    pub struct Reading {
        #[asn1(range = 1..=4095, name = "sensorID")]
        pub sensor_id: u16,
        /// tenths of a degree
        #[asn1(size = 0..=64, each(range = -400..=1250))]
        pub samples: Vec<i16>,
        #[asn1(extension)]
        pub battery: Option<u8>,
        #[asn1(unknown)]
        pub unknown: UnknownAdditions,
    }

    impl Reading {
        #[inline]
        pub fn new(sensor_id: u16, samples: Vec<i16>) -> Self {
            Self {
                sensor_id,
                samples,
                battery: None,
                unknown: UnknownAdditions::new(),
            }
        }
    }

    pub const MAX_SAMPLES: i64 = 64;
}
"#;
    let schema = "maxSamples INTEGER ::= 64
        -- One measurement.
        Reading ::= SEQUENCE {
            sensorID INTEGER (1..4095),
            samples SEQUENCE (SIZE (0..maxSamples)) OF INTEGER (-400..1250), -- tenths of a degree
            ...,
            battery INTEGER (0..255) }";
    assert_eq!(code(import(schema)), expected);
}

#[test]
fn an_integer_has_the_smallest_type_that_holds_all_it_admits() {
    for (constraint, expected) in [
        ("(0..255)", "u8"),
        ("(0..256)", "u16"),
        ("(-128..127)", "i8"),
        ("(-1..128)", "i16"),
        ("(0..18446744073709551615)", "u64"),
        ("(0..18446744073709551616)", "u128"),
        ("(0..7, ...)", "i64"),
        ("(0..18446744073709551615, ...)", "i128"),
        ("{ v1 (0) }", "i64"),
        ("{ beyond (300) } (0..7)", "u16"),
        ("(0..MAX)", "Integer"),
        ("", "Integer"),
    ] {
        assert_holds(
            &code(import(&format!("T ::= INTEGER {constraint}"))),
            &[&format!("pub struct T(pub {expected});")],
        );
    }
}

#[test]
fn names_keep_their_acronyms_and_never_clash() {
    let acronyms = code(import(
        "NGAP-PDU ::= SEQUENCE { protocolIEs NULL, pDUSessionID NULL, iE-Extensions NULL, a-b NULL, aB-c NULL, ab-c NULL }",
    ));
    assert_holds(
        &acronyms,
        &[
            "struct NgapPdu",
            "protocol_ies:",
            "pdu_session_id:",
            "ie_extensions:",
            "ab_c:",
            "ab_c2:",
        ],
    );
    let features = code(Import::new().text("f.asn", FEATURES));
    assert_holds(
        &features,
        &[
            "r#type: bool",
            "self_: core::option::Option<()>",
            "struct TwoWords2(",
            "DbMinus6,",
            "unknown_extension:",
            "asn1_core::Integer",
        ],
    );
}

#[test]
fn only_recursion_and_a_very_large_variant_are_boxed() {
    let fields: String = (0..40).map(|n| format!("f{n} OCTET STRING, ")).collect();
    let code = code(import(&format!(
        "A ::= SEQUENCE {{ b B, all SEQUENCE OF A }}  B ::= SEQUENCE {{ a A OPTIONAL }}
         Big ::= SEQUENCE {{ {fields} z NULL }}  C ::= CHOICE {{ big Big, small B }}"
    )));
    assert_holds(
        &code,
        &["pub b: B,", "pub all: Vec<A>,", "pub a: Option<Box<A>>,", "Big(Box<Big>),", "Small(B),"],
    );
}

#[test]
fn types_written_out_alike_are_one_type_under_both_names() {
    let code = code(import(
        "A ::= SEQUENCE { x SEQUENCE { e ENUMERATED { on } }, y SEQUENCE { e ENUMERATED { on } },
            z SEQUENCE { e ENUMERATED { on, ... } } }
         B ::= ENUMERATED { on }",
    ));
    assert_holds(&code, &["type AY = AX;", "type AYE = AXE;", "struct AZ", "enum AZE", "enum B"]);
}

#[test]
fn comments_stay_text() {
    let code = code(import(
        "-- <b> [x](y) `z` \u{202e}\n-- 1. https://a.b\n/* \"]\n    indented\n```*/\nT ::= NULL",
    ));
    assert_holds(&code, &[r"/// \<b\> \[x\](y) \`z\` /// 1\. https\://a.b /// indented #[derive"]);
}

#[test]
fn a_constraint_that_is_not_enforced_is_in_a_warning_and_in_the_docs() {
    let generated =
        import("T ::= SEQUENCE { a SET OF IA5String (PATTERN \"a*\") }").generate().unwrap();
    assert_eq!(
        generated.warnings()[0].brief(),
        "m.asn:2:37: the constraint `(PATTERN \"a*\")` is not enforced"
    );
    assert_holds(
        generated.code(),
        &["/// Note: the constraint `(PATTERN \"a*\")` is not enforced."],
    );
}

#[test]
fn a_key_has_a_check_of_its_own_only_where_its_open_type_can_be_absent() {
    let table = "C ::= CLASS { &id INTEGER UNIQUE, &T }  S C ::= { { &id 1, &T BOOLEAN } }";
    for (body, count) in [
        ("T ::= SEQUENCE { id C.&id ({S}), v C.&T ({S}{@id}) OPTIONAL }", 1),
        ("T ::= SEQUENCE { id C.&id ({S}), v SEQUENCE OF C.&T ({S}{@id}) }", 1),
        ("T ::= SEQUENCE { id C.&id ({S}), v C.&T ({S}{@id}) }", 0),
    ] {
        let generated = import(&format!("{table} {body}")).generate().unwrap();
        assert_eq!(generated.code().matches("Violation::unless").count(), count, "{body}");
        assert_eq!(generated.warnings(), []);
    }
}

#[test]
fn a_string_in_a_legacy_encoding_is_read_with_a_warning_that_names_the_guess() {
    let text = b"M DEFINITIONS ::= BEGIN -- caf\xe9\nv UTF8String ::= \"ferm\xe9\" END";
    let generated = Import::new().text("m.asn", text).generate().unwrap();
    assert_holds(generated.code(), &["= \"fermé\";"]);
    let expected =
        "m.asn:2:18: the file is not valid UTF-8, and this string was read as windows-1252";
    assert_eq!(Vec::from_iter(generated.warnings().iter().map(|each| each.brief())), [expected]);
}

#[test]
fn utf_16_without_a_byte_order_mark_is_one_error_that_says_so() {
    let text: Vec<_> = FEATURES.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let error = Import::new().text("m.asn", text).generate().unwrap_err();
    assert!(matches!(error.diagnostics(), [only] if only.message().contains("byte-order mark")));
}

#[test]
fn a_newline_of_x680_ends_a_comment_and_no_other_line_break_does() {
    for end in ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'] {
        let body = format!("T ::= SEQUENCE {{ a NULL, -- first{end} b BOOLEAN,\n c NULL }}");
        assert_eq!(code(import(&body)).contains("pub b: bool"), end.is_ascii(), "{end:?}");
        let text = code(import(&format!("v UTF8String ::= \"a {end} b\"")));
        assert_eq!(text.contains("= \"ab\";"), end.is_ascii(), "{end:?}");
    }
}

#[test]
fn roots_keep_what_they_reach_and_only_its_warnings() {
    let generated =
        import("A ::= SEQUENCE { b B }  B ::= BOOLEAN  C ::= REAL (0..1)  b B ::= TRUE  c C ::= 0")
            .root("A")
            .generate()
            .unwrap();
    assert_holds(generated.code(), &["struct A", "struct B", "const B2: B"]);
    assert!(!generated.code().contains("f64"));
    assert_eq!(generated.warnings(), []);
}

#[test]
fn each_memory_has_its_own_storage() {
    let schema =
        || import("T ::= SEQUENCE { a UTF8String (SIZE (1..4)), b SEQUENCE OF U }  U ::= BOOLEAN");
    assert_holds(
        &code(schema().memory(Memory::Arena)),
        &["struct T<'a>", "a: &'a str", "b: &'a [U]"],
    );
    let heapless = schema().memory(Memory::Heapless).capacity(9).generate().unwrap();
    assert_holds(heapless.code(), &["a: heapless::String<16>", "b: heapless::Vec<U, 9>"]);
    assert_eq!(heapless.warnings().len(), 1);
    assert_eq!(
        heapless.warnings()[0].message(),
        "there is room for 9 elements, though the schema admits more"
    );
}

#[test]
fn extra_derives_are_added_once() {
    assert_holds(
        &code(import("T ::= BOOLEAN").derive("Eq").derive("serde::Serialize")),
        &["PartialEq, Eq, Asn1Codec, serde::Serialize"],
    );
}

#[test]
fn the_order_of_the_files_does_not_matter() {
    let (first, second) = FEATURES.split_at(FEATURES.find("Shared DEFINITIONS").unwrap());
    assert_eq!(
        code(Import::new().text("a", first).text("b", second)),
        code(Import::new().text("b", second).text("a", first))
    );
}

#[test]
fn files_as_people_have_them_give_the_same_code() {
    let clean = FEATURES.replace("the least", "the l\u{e9}ast");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let forms = [
        ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
        ("CR", clean.replace('\n', "\r").into_bytes()),
        ("byte-order mark", format!("\u{feff}{clean}").into_bytes()),
        ("UTF-16LE", utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes)),
        ("Latin-1", clean.chars().map(|c| c as u8).collect()),
        ("tabs", clean.replace("    ", "\t").replace(" ::= ", "\t::=\t").into_bytes()),
        (
            "non-breaking spaces",
            clean
                .replace("    ", "\u{a0}\u{a0}")
                .replace("-- ", "--\u{a0}")
                .replace(" ::=", "\u{a0}::=")
                .into_bytes(),
        ),
        ("non-breaking hyphens", clean.replace('-', "\u{2011}").into_bytes()),
        (
            "typographic marks",
            clean
                .replace("...", "…")
                .replace("\"hi\"", "“hi”")
                .replace("'01FF'", "‘01FF’")
                .into_bytes(),
        ),
    ];
    let expected = code(Import::new().text("f.asn", &clean));
    assert_holds(&expected, &["/// the l\u{e9}ast"]);
    for (form, bytes) in forms {
        assert_eq!(code(Import::new().text("f.asn", bytes)), expected, "{form}");
    }
}

#[test]
fn an_instance_is_named_after_each_argument_once_and_beside_a_set_after_no_class_or_values() {
    let schema = "OP ::= CLASS { &id INTEGER }  Ops OP ::= { { &id 1 } }  Ids INTEGER ::= { 1 | 2 }
        Call {INTEGER : Numbers, KIND, KIND : In, KIND : Out} ::= SEQUENCE { n Numbers }
        Span {INTEGER : low, INTEGER : high} ::= SEQUENCE { n INTEGER (low..high) }
        T ::= SEQUENCE { call Call {{Ids}, OP, {Ops}, {Ops}}, span Span {1, 1} }";
    assert_holds(&code(import(schema)), &["pub call: CallOps,", "pub span: Span1_1,"]);
}
