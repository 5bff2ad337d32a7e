//! Empty sequences that a later release fills, and `Rest` in the interpreter.

use asn1_core::dynamic::{Export, Schema};
use asn1_core::{Aper, Asn1Codec, Asn1Schema, Ber, Cer, Containing, Der, Jer, Oer, Rest, Uper};
use asn1_core_suite::{hex, unhex};
use asn1_schema::Import;

use crate::trio::Trio;

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
struct Future {
    rest: Rest,
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(name = "T")]
struct Setup {
    a: bool,
    non_critical_extension: Option<Future>,
}

const SETUP: &str = "SEQUENCE { a BOOLEAN, nonCriticalExtension SEQUENCE {} OPTIONAL }";

#[test]
fn a_newer_message_is_passed_on_as_a_whole_and_inside_containing() {
    let exported = Export::new("M").with::<Setup>().to_schema().unwrap();
    assert!(exported.to_asn1().contains("Future ::= SEQUENCE {}"), "{}", exported.to_asn1());
    let reloaded = Schema::from_bytes(&exported.to_bytes()).unwrap();
    for setup in [Trio::<Setup>::new(SETUP), Trio::of(reloaded)] {
        setup.passes_on::<Uper>("c48d00");
        setup.passes_on::<Aper>("c48d00");
        setup.passes_on::<Oer>("80ff 0102");
        setup.passes_on::<Der>("3008 0101ff 3003 020105");
        setup.passes_on::<Cer>("3080 0101ff 3080 020105 0000 0000");
        setup.refuses::<Uper, Uper>("408d00", "left over");
        setup.refuses::<Uper, Der>("c48d00", "WrongRules");
    }
    let carrier = format!("SEQUENCE {{ c OCTET STRING (CONTAINING I) }} I ::= {SETUP}");
    Trio::<(Containing<Setup>,)>::new(&carrier).passes_on::<Uper>("03c48d00");
}

#[test]
fn a_message_without_extra_bits_converts_to_every_rule_and_to_text() {
    let (setup, json) =
        (Trio::<Setup>::new(SETUP), hex(br#"{"a":true,"nonCriticalExtension":{}}"#));
    setup.gives::<Uper, Jer>("c0", &json);
    setup.gives::<Jer, Uper>(&json, "c0");
    setup.gives::<Uper, Ber>("c0", "3005 0101ff 3000");
    setup.gives::<Der, Oer>("3005 0101ff 3000", "80ff");
    let ty = setup.schema.get("T").unwrap();
    let text = |uper| ty.decode::<Uper>(&unhex(uper)).unwrap().to_string();
    assert_eq!(text("c0"), "{ a TRUE, nonCriticalExtension {} }");
    let rest = r#"_encoded : { kind "rest", rules "UPER", hex '1234'H, bits 22 }"#;
    assert_eq!(text("c48d00"), format!("{{ a TRUE, nonCriticalExtension {{ rest {rest} }} }}"));
}

#[test]
fn a_placeholder_takes_what_is_left_only_where_nothing_can_follow_it() {
    let load = |assignments: &str| {
        let text = format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN {assignments} END");
        Import::new().text("m.asn", text).load().unwrap()
    };
    let takes = |schema: &Schema| schema.get("T").unwrap().decode::<Uper>(&[0xc0, 0xff]).is_ok();
    // In each, `t` has the bits 11, and what follows it has a bit that is set.
    for (user, uper, notation) in [
        ("SEQUENCE { t T, b BOOLEAN }", "e0", "{ t *, b TRUE }"),
        ("SEQUENCE { t T, ..., b BOOLEAN }", "e0203000", "{ t *, b TRUE }"),
        ("SET { t T, b BOOLEAN }", "e0", "{ t *, b TRUE }"),
        ("SEQUENCE (SIZE (2)) OF CHOICE { b BOOLEAN, t T }", "fc", "{ t : *, t : * }"),
        ("SEQUENCE { v V, b BOOLEAN } V ::= CHOICE { t T, v V }", "b8", "{ v v : t : *, b TRUE }"),
    ] {
        let schema = load(&format!("T ::= {SETUP} U ::= {user}"));
        assert!(takes(&schema), "{user}");
        let ty = schema.get("U").unwrap();
        let value = ty.decode::<Uper>(&unhex(uper)).expect(user);
        assert_eq!(value.to_string(), notation.replace('*', "{ a TRUE, nonCriticalExtension {} }"));
        assert_eq!(hex(&ty.encode::<Uper>(&value).unwrap()), uper);
    }
    assert!(takes(&load("T ::= CHOICE { a NULL, criticalExtensionsFuture SEQUENCE {} }")));
    assert!(!takes(&load("T ::= CHOICE { a NULL, dummy SEQUENCE {} }")));
}

#[test]
fn a_rest_under_a_tag_is_exported_and_interpreted() {
    #[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
    struct T {
        #[asn1(implicit = 1)]
        contents: Rest,
        rest: Rest,
    }

    let schema = Export::new("M").with::<T>().to_schema().unwrap();
    let text = schema.to_asn1();
    assert!(text.contains("[1] OCTET STRING"), "{text}");
    Import::new().text("m.asn", text).load().unwrap();
    let trio = Trio::<T>::of(schema);
    trio.passes_on::<Der>("3006 a1020500 00ff");
    trio.gives::<Der, Uper>("3003 8101ab", "01ab");
}
