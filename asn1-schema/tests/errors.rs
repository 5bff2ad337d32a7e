//! Bad schemas get errors that name the cause and the place.

use asn1_schema::{Error, Import, Memory};

fn import(body: &str) -> Import {
    Import::new().text("m.asn", format!("M DEFINITIONS ::= BEGIN\n{body}\nEND\n"))
}

fn refusal(body: &str) -> Error {
    match import(body).generate() {
        Ok(_) => panic!("accepted: {body}"),
        Err(error) => error,
    }
}

fn briefs(error: &Error) -> Vec<String> {
    error.diagnostics().iter().map(|diagnostic| diagnostic.brief()).collect()
}

#[test]
fn an_error_shows_file_line_column_and_source() {
    let shown = refusal("Thing ::= NULL\nT ::= SEQUENCE { a Thnig }").to_string();
    let expected = "\
error: `Thnig` is not defined in `M`; did you mean `Thing`?
 --> m.asn:3:20
  |
3 | T ::= SEQUENCE { a Thnig }
  |                    ^^^^^";
    assert_eq!(shown, expected);
}

#[test]
fn one_run_reports_a_syntax_error_in_each_assignment() {
    let error = refusal(
        "A ::= SEQUENCE {\n a NULL\n b NULL }\nB ::= NULL\nC ::= INTEGER (1..)\nD\n ::= CHOICE { X NULL }",
    );
    let places = Vec::from_iter(error.diagnostics().iter().map(|each| each.location().unwrap()));
    assert_eq!(places, [("m.asn", 4, 2), ("m.asn", 6, 19), ("m.asn", 8, 15)]);
}

#[test]
fn one_run_reports_every_unknown_name_and_no_echo_of_them() {
    let error =
        refusal("A ::= SEQUENCE { a Gone, b Lost }\nB ::= A\nb B ::= {}\nC ::= INTEGER (0..none)");
    assert_eq!(error.diagnostics().len(), 3, "{error}");
}

#[test]
fn each_mistake_is_named() {
    for (body, expected) in [
        ("IMPORTS X FROM Other; T ::= X", "2:16: the module `Other` is not in the files given"),
        ("T ::= NULL T ::= BOOLEAN", "2:12: `T` is defined twice"),
        ("t ::= NULL", "the name of a type starts with a capital"),
        ("T ::= SEQUENCE { a NULL, a BOOLEAN }", "2:26: there are two members named `a`"),
        ("T ::= SEQUENCE { a NULL,, }", "2:25: expected the name of a component"),
        ("T ::= SEQUENCE { [[ a NULL ]] }", "belongs among the additions"),
        ("T ::= CHOICE { a NULL OPTIONAL }", "cannot be OPTIONAL"),
        ("T ::= CHOICE { ... }", "needs an alternative"),
        (
            "T ::= CHOICE { a NULL, b CHOICE { c NULL } }",
            "`a` and `b` can both start with the tag [UNIVERSAL 5]",
        ),
        ("T ::= SEQUENCE { a NULL OPTIONAL, b ANY }", "`a` and `b` can both start"),
        ("T ::= SET { a NULL, b BOOLEAN, c NULL }", "`a` and `c` can both start"),
        ("T ::= [0] IMPLICIT CHOICE { a NULL }", "IMPLICIT cannot go on an untagged CHOICE"),
        ("T ::= [4294967296] NULL", "a tag number is from 0"),
        ("T ::= ENUMERATED { a (1), b (1) }", "another item has the number 1"),
        ("T ::= ENUMERATED { a, ..., b (5), c (4) }", "each addition needs a larger number"),
        ("T ::= INTEGER (5..1)", "admits no value"),
        ("T ::= INTEGER (SIZE (1))", "SIZE applies to strings and lists"),
        ("T ::= OCTET STRING (1..2)", "goes inside SIZE or FROM"),
        ("T ::= INTEGER (0..1000000000000000000000000000000000000000)", "too large"),
        ("T ::= SEQUENCE { a INTEGER (0..7) DEFAULT 8 }", "outside what its type admits"),
        ("T ::= SEQUENCE { a BOOLEAN DEFAULT 8 }", "does not fit its type"),
        ("t SEQUENCE { a NULL } ::= {}", "lacks the component `a`"),
        ("o OBJECT IDENTIFIER ::= { 1 40 }", "outside what its type admits"),
        ("t UTCTime ::= \"yesterday\"", "outside what its type admits"),
        ("P {X} ::= SEQUENCE OF X  T ::= P", "`P` takes 1 argument(s), not 0"),
        ("C ::= CLASS { &id INTEGER }  T ::= SEQUENCE OF C", "expected a type, but `C` is a class"),
        ("C ::= CLASS { &id INTEGER }  c C ::= { }", "does not set `&id`"),
        (
            "C ::= CLASS { &id INTEGER } WITH SYNTAX { ID &id }  c C ::= { KEY 1 }",
            "expected `ID`, found `KEY`",
        ),
        ("T ::= CHOICE { a ANY }", "2:16: `a` can have any tag"),
        ("T ::= [UNIVERSAL 0] NULL", "[UNIVERSAL 0] is reserved"),
        ("T ::= SEQUENCE { a OBJECT IDENTIFIER DEFAULT { iso } }", "needs two arcs"),
        ("T ::= SEQUENCE { a DATE DEFAULT \"2023-02-29\" }", "2:33: the month has no such day"),
        ("OBJECT-TYPE MACRO ::= BEGIN TYPE NOTATION ::= \"SYNTAX\" END", "macros"),
        ("T ::= NULL – a comment", "write `--` for a comment"),
        ("t IA5String ::= \"open", "no closing quote"),
        ("/* open", "no closing `*/`"),
    ] {
        let found = briefs(&refusal(body));
        assert!(found[0].contains(expected), "{body}: {found:?}");
    }
}

#[test]
fn a_circular_definition_is_an_error() {
    for body in [
        "A ::= A",
        "A ::= B  B ::= [0] A",
        "A ::= B (SIZE (1))  B ::= A (SIZE (2))",
        "A ::= B  B ::= A  a A ::= 1",
        "A ::= B  B ::= A  C ::= A (CONTAINING NULL)",
        "A ::= SEQUENCE { a A }",
        "A ::= CHOICE { a A }",
        "A ::= SEQUENCE SIZE (1) OF A",
        "A ::= SEQUENCE { COMPONENTS OF A }",
        "A ::= a < A",
        "a INTEGER ::= b  b INTEGER ::= a",
        "a OBJECT IDENTIFIER ::= { a 1 }",
        "C ::= CLASS { &id INTEGER }  S C ::= { S }",
        "C ::= CLASS { &id INTEGER }  c C ::= { &id c.&id }",
        "P {X} ::= P {X}  A ::= SEQUENCE OF P {NULL}",
    ] {
        let found = briefs(&refusal(body));
        assert!(found[0].contains("in terms of itself"), "{body}: {found:?}");
    }
}

#[test]
fn runaway_nesting_is_an_error() {
    for (open, inside, close) in [
        ("SEQUENCE { a ", "NULL", "}"),
        ("SET OF ", "NULL", ""),
        ("[0] ", "NULL", ""),
        ("P {", "NULL", "}"),
        ("INTEGER (", "1", ")"),
    ] {
        let found =
            briefs(&refusal(&format!("T ::= {}{inside}{}", open.repeat(5000), close.repeat(5000))));
        assert!(found[0].contains("nested more than"), "{open}: {found:?}");
    }
    let value = format!("L ::= SEQUENCE OF L  l L ::= {}{}", "{".repeat(5000), "}".repeat(5000));
    assert_eq!(refusal(&value).diagnostics().len(), 1);
    let chain: String = (0..5000).map(|n| format!("v{n} INTEGER ::= v{}\n", n + 1)).collect();
    assert!(
        briefs(&refusal(&format!("{chain} v5000 INTEGER ::= 0")))[0].contains("too long a chain")
    );
}

#[test]
fn runaway_expansion_is_one_error() {
    let doubling = |line: fn(usize, usize) -> String| {
        (1..36).map(|n| line(n, n - 1) + "\n").collect::<String>()
    };
    for body in [
        "P {X} ::= SEQUENCE { a P {SEQUENCE OF X} OPTIONAL }  T ::= P {NULL}".to_owned(),
        "P {X} ::= SEQUENCE { a P {SET OF X}, b P {SEQUENCE OF X} }  T ::= P {NULL}".to_owned(),
        "T ::= P35 {NULL}  P0 {X} ::= SET OF X\n".to_owned()
            + &doubling(|n, m| format!("P{n} {{X}} ::= P{m} {{P{m} {{X}}}}")),
        "L ::= SEQUENCE OF L  v0 L ::= {}\n".to_owned()
            + &doubling(|n, m| format!("v{n} L ::= {{ v{m}, v{m} }}")),
        "v0 IA5String ::= \"ab\"\n".to_owned()
            + &doubling(|n, m| format!("v{n} IA5String ::= {{ v{m}, v{m} }}")),
        "A0 ::= SEQUENCE {}\n".to_owned()
            + &doubling(|n, m| {
                format!("A{n} ::= SET {{ a [0] A{m} DEFAULT {{}}, b [1] A{m} DEFAULT {{}} }}")
            }),
    ] {
        let found = briefs(&refusal(&body));
        assert!(
            found.len() == 1 && (found[0].contains("expands") || found[0].contains("too deep")),
            "{body}: {found:?}"
        );
    }
}

#[test]
fn control_characters_in_a_schema_do_not_reach_the_terminal() {
    let shown = refusal("T ::= Gone -- \u{1b}[2J \u{9b}").to_string();
    assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
}

#[test]
fn bad_options_are_named() {
    let message = |import: Import| briefs(&import.generate().unwrap_err()).concat();
    assert!(message(import("Thing ::= NULL").root("thing")).contains("did you mean `Thing`?"));
    assert!(
        message(import("T ::= NULL").derive("Hash)] fn f() {} #[derive(Eq"))
            .contains("is not the path of a derive")
    );
    assert!(
        message(import("T ::= SET OF T").memory(Memory::Heapless))
            .contains("m.asn:2:1: `T` is recursive")
    );
    let long_default = import("T ::= SEQUENCE { a IA5String DEFAULT \"abc\" }");
    assert!(
        message(long_default.memory(Memory::Heapless).capacity(2))
            .contains("larger than the capacity")
    );
    let twice = import("T ::= NULL").text("n.asn", "N DEFINITIONS ::= BEGIN T ::= NULL END");
    assert!(message(twice.root("T")).contains("write `M.T` or `N.T`"));
}

#[test]
fn no_damage_to_a_schema_causes_a_panic_or_invalid_rust() {
    let whole = include_str!("features.asn");
    let words: Vec<_> = whole.split_inclusive([' ', '\n']).collect();
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let rounds = std::env::var("ASN1_SCHEMA_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for _ in 0..rounds {
        let mut damaged = words.clone();
        let at = below(damaged.len());
        match below(8) {
            0 => damaged.truncate(at),
            1 | 2 => _ = damaged.remove(at),
            3 => damaged.insert(at, words[below(words.len())]),
            _ => damaged[at] = words[below(words.len())],
        }
        let memory = [Memory::Owned, Memory::Arena, Memory::Heapless][below(3)];
        if let Err(error) = Import::new().text("m.asn", damaged.concat()).memory(memory).generate()
        {
            assert!(error.diagnostics().iter().all(|each| each.location().is_some()), "{error}");
            assert!(error.to_string().contains("m.asn:"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > rounds / 4);
}
