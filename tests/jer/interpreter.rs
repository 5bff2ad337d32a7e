//! JER through the interpreter.

use asn1_core::dynamic::Schema;
use asn1_core::{Der, Jer};
use asn1_core_suite::cases::{Expect, rows};
use asn1_core_suite::{Rule, hex, unhex};
use asn1_schema::Import;

pub fn schema(types: &str) -> Schema {
    let module = format!("M DEFINITIONS AUTOMATIC TAGS ::= BEGIN {types} END");
    Import::new().text("m.asn", module).load().unwrap()
}

/// The JSON is worked from X.697, and the DER from X.690.
#[test]
fn each_kind_of_value_has_its_form() {
    let open = "K ::= CLASS { &id INTEGER UNIQUE, &Type } Ks K ::= { { &id 1, &Type BOOLEAN } }";
    for (ty, json, der) in [
        ("INTEGER", "340282366920938463463374607431768211456", "021101 00*16"),
        ("ENUMERATED { dark-blue, red }", r#""dark-blue""#, "0a0100"),
        ("REAL", "1.5", "090380ff03"),
        ("BIT STRING", r#"{"value":"5540","length":10}"#, "0303065540"),
        ("BIT STRING (SIZE (10))", r#""5540""#, "0303065540"),
        ("BIT STRING (SIZE (10, ...))", r#"{"value":"5540","length":10}"#, "0303065540"),
        ("BIT STRING { a (0) } (SIZE (16))", r#""8000""#, "03020780"),
        ("GeneralString", r#""4142""#, "1b024142"),
        ("TeletexString", r#""E9""#, "1401e9"),
        ("BMPString", r#""é""#, "1e0200e9"),
        ("OBJECT IDENTIFIER", r#""2.5.4.3""#, "0603550403"),
        ("OCTET STRING (CONTAINING NULL)", r#"{"containing":null}"#, "04020500"),
        ("SET OF CHOICE { a NULL }", r#"[{"a":null}]"#, "31028000"),
        ("SEQUENCE { a BOOLEAN DEFAULT TRUE, ..., [[ b NULL ]] }", r#"{"b":null}"#, "30028100"),
        (
            "SEQUENCE { id K.&id ({Ks}), value K.&Type ({Ks}{@id}) }",
            r#"{"id":1,"value":true}"#,
            "3008 800101 a1030101ff",
        ),
    ] {
        let schema = schema(&format!("T ::= {ty} {open}"));
        let (t, der) = (schema.get("T").unwrap(), unhex(der));
        let written = t.encode::<Jer>(&t.decode::<Der>(&der).unwrap()).unwrap();
        assert_eq!(str::from_utf8(&written), Ok(json), "{ty}");
        assert_eq!(t.encode::<Der>(&t.decode::<Jer>(json.as_bytes()).unwrap()), Ok(der), "{ty}");
    }
}

#[test]
fn null_stands_for_an_absent_member_unless_it_can_be_its_value() {
    let schema = schema(
        "T ::= SEQUENCE { n INTEGER OPTIONAL, d BOOLEAN DEFAULT TRUE, mark NULL OPTIONAL,
            tagged Tagged OPTIONAL, any ANY OPTIONAL, ..., [[ g BOOLEAN ]] }
         Tagged ::= [1] EXPLICIT [2] EXPLICIT [3] EXPLICIT NULL",
    );
    let t = schema.get("T").unwrap();
    let all = br#"{"g":null,"any":null,"tagged":null,"mark":null,"d":null,"n":null}"#;
    let written = t.encode::<Jer>(&t.decode::<Jer>(all).unwrap()).unwrap();
    assert_eq!(str::from_utf8(&written), Ok(r#"{"mark":null,"tagged":null,"any":null}"#));
}

#[test]
fn every_row_of_the_table_comes_back_from_jer() {
    let cases = Import::new().text("cases.asn", include_str!("../cases/cases.asn"));
    let (schema, mut carried) = (cases.load().unwrap(), 0);
    for row in rows().iter().filter(|row| row.expect == Expect::Roundtrip) {
        let ty = schema.get(row.type_name).unwrap();
        let rule = Rule::named(row.rule).unwrap();
        let json = ty.encode::<Jer>(&rule.decode_value(ty, &row.bytes).unwrap()).unwrap();
        let again = rule.encode_value(ty, &ty.decode::<Jer>(&json).unwrap()).unwrap();
        assert_eq!(hex(&again), hex(&row.bytes), "{} in {rule:?}", row.name);
        carried += 1;
    }
    assert!(carried > 350, "{carried}");
}
