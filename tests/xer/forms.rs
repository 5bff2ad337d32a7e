//! The XML of each kind of value, through the interpreter.

use asn1_core::{Cxer, Der, ErrorKind, Xer};
use asn1_core_suite::cases::{Expect, rows};
use asn1_core_suite::{Rule, hex, unhex};
use asn1_schema::Import;

use crate::{schema, text};

const OTHERS: &str = "K ::= CLASS { &id INTEGER UNIQUE, &Type }
    Ks K ::= { { &id 1, &Type BOOLEAN } | { &id 2, &Type Level } | { &id 3, &Type OCTET STRING } }
    Level ::= INTEGER  Alias ::= Level  XMLish ::= NULL  Kind ::= CHOICE { a NULL, b Level }
    Pair {X} ::= SEQUENCE { x X }";

/// The XML is worked from X.680, and the DER from X.690. Both rules write the same.
#[test]
fn each_kind_of_value_has_its_form() {
    let open = "SEQUENCE { id K.&id ({Ks}), v K.&Type ({Ks}{@id}) }";
    for (ty, xml, der) in [
        ("BOOLEAN", "<false/>", "010100"),
        ("NULL", "", "0500"),
        ("INTEGER", "-340282366920938463463374607431768211456", "0211ff 00*16"),
        ("INTEGER { one (1) } (0..9)", "1", "020101"),
        ("ENUMERATED { dark-blue, red }", "<dark-blue/>", "0a0100"),
        ("REAL", "1.5E0", "090380ff03"),
        ("REAL", "-2.5E-1", "0903c0fe01"),
        ("REAL", "0", "0900"),
        ("REAL", "-0", "090143"),
        ("REAL", "<MINUS-INFINITY/>", "090141"),
        ("REAL", "1.0E400", "090703312e45343030"),
        ("BIT STRING", "0101010101", "0303065540"),
        ("BIT STRING", "", "030100"),
        ("OCTET STRING", "CAFE", "0402cafe"),
        ("UTF8String", " a&lt;&gt;&amp;\"\n<nul/><is1/>é", "0c0b20613c3e26220a001fc3a9"),
        ("TeletexString", "é", "1401e9"),
        ("GeneralString", "A<esc/>", "1b02411b"),
        ("BMPString", "é", "1e0200e9"),
        ("OBJECT IDENTIFIER", "2.5.4.3", "0603550403"),
        ("RELATIVE-OID", "8571.3", "0d03c27b03"),
        ("UTCTime", "240229120000Z", "170d3234303232393132303030305a"),
        ("SEQUENCE { a NULL, b BOOLEAN OPTIONAL }", "<a/>", "30028000"),
        ("SET { b [1] NULL, a [0] NULL }", "<a/><b/>", "310480008100"),
        ("SEQUENCE { a NULL, ..., [[ b NULL ]], ..., c NULL }", "<a/><b/><c/>", "3006800082008100"),
        ("Kind", "<b>5</b>", "810105"),
        ("SEQUENCE OF INTEGER", "<INTEGER>1</INTEGER>", "3003020101"),
        ("SEQUENCE OF [0] Alias (1..2)", "<Alias>1</Alias>", "3003800101"),
        ("SEQUENCE OF level INTEGER", "<level>1</level>", "3003020101"),
        ("SEQUENCE OF BOOLEAN", "<true/><false/>", "30060101ff010100"),
        ("SEQUENCE OF on BOOLEAN", "<true/>", "30030101ff"),
        ("SEQUENCE OF ENUMERATED { a, b }", "<b/>", "30030a0101"),
        ("SEQUENCE OF Kind", "<a/><b>5</b>", "30058000810105"),
        ("SEQUENCE OF NULL", "<NULL/>", "30020500"),
        ("SEQUENCE OF XMLish", "<_XMLish/>", "30020500"),
        ("SEQUENCE OF SET OF BIT STRING", "<SET_OF><BIT_STRING/></SET_OF>", "30053103030100"),
        ("SEQUENCE OF Pair {NULL}", "<SEQUENCE><x/></SEQUENCE>", "30063004a0020500"),
        ("OCTET STRING (CONTAINING Level)", "<Level>5</Level>", "0403020105"),
        ("BIT STRING (CONTAINING BOOLEAN)", "<BOOLEAN><true/></BOOLEAN>", "0304000101ff"),
        (open, "<id>1</id><v><BOOLEAN><true/></BOOLEAN></v>", "3008800101a1030101ff"),
        (open, "<id>2</id><v><Level>7</Level></v>", "3008800102a103020107"),
        (open, "<id>3</id><v><OCTET_STRING/></v>", "3007800103a1020400"),
        // X.693 8.4: the components of X.691, and not those of X.680.
        (
            "EXTERNAL",
            "<direct-reference>1.2</direct-reference><encoding><octet-aligned>AB</octet-aligned></encoding>",
            "280606012a8101ab",
        ),
        ("ANY", "<_encoded><rules>DER</rules><hex>0500</hex></_encoded>", "0500"),
    ] {
        let schema = schema(&format!("T ::= {ty} {OTHERS}"));
        let (t, der) = (schema.get("T").unwrap(), unhex(der));
        let xml = match (ty, xml) {
            ("ANY", _) => xml.to_owned(),
            (_, "") => "<T/>".to_owned(),
            _ => format!("<T>{xml}</T>"),
        };
        let value = t.decode::<Der>(&der).expect(ty);
        for written in [t.encode::<Xer>(&value), t.encode::<Cxer>(&value)] {
            assert_eq!(written.map(text).as_ref(), Ok(&xml), "{ty}");
        }
        for read in [t.decode::<Xer>(xml.as_bytes()), t.decode::<Cxer>(xml.as_bytes())] {
            assert_eq!(hex(&t.encode::<Der>(&read.expect(ty)).unwrap()), hex(&der), "{ty}");
        }
    }
}

/// X.693 9.
#[test]
fn canonical_xer_writes_one_form_and_refuses_the_others() {
    for (ty, basic, canonical) in [
        ("NULL", "<T></T>", "<T/>"),
        ("NULL", "<T />", "<T/>"),
        ("NULL", "<?xml version=\"1.0\" encoding=\"UTF-8\"?><T/>", "<T/>"),
        ("NULL", "\u{feff}<T/>", "<T/>"),
        ("BOOLEAN", "<T> <true/></T>", "<T><true/></T>"),
        ("BOOLEAN", "<T><true/><!-- --></T>", "<T><true/></T>"),
        ("BOOLEAN", "<T><true/></T >", "<T><true/></T>"),
        ("INTEGER", "<T>07</T>", "<T>7</T>"),
        ("INTEGER", "<T>-0</T>", "<T>0</T>"),
        ("INTEGER", "<T>7\n</T>", "<T>7</T>"),
        ("REAL", "<T>150</T>", "<T>1.5E2</T>"),
        ("REAL", "<T>0.010e+1</T>", "<T>1.0E-1</T>"),
        ("OCTET STRING", "<T>ca</T>", "<T>CA</T>"),
        ("OCTET STRING", "<T>CA FE</T>", "<T>CAFE</T>"),
        ("BIT STRING { a (0) } (SIZE (4))", "<T>1000</T>", "<T>1</T>"),
        ("OBJECT IDENTIFIER", "<T>iso(1).2</T>", "<T>1.2</T>"),
        ("OBJECT IDENTIFIER", "<T>iso.member-body.us(840).1</T>", "<T>1.2.840.1</T>"),
        ("UTF8String", "<T>&#65;</T>", "<T>A</T>"),
        ("UTF8String", "<T>&quot;</T>", "<T>\"</T>"),
        ("UTF8String", "<T>></T>", "<T>&gt;</T>"),
        ("UTF8String", "<T><![CDATA[<]]></T>", "<T>&lt;</T>"),
        ("GeneralizedTime", "<T>20240229130000.50+0100</T>", "<T>20240229120000.5Z</T>"),
        ("SEQUENCE { a INTEGER DEFAULT 3 }", "<T/>", "<T><a>3</a></T>"),
        (
            "SET { b [1] NULL, a [0] BOOLEAN }",
            "<T><b/><a><true/></a></T>",
            "<T><a><true/></a><b/></T>",
        ),
        // X.693 9.6: the root by its least tags, and then the additions as they are defined.
        (
            "SET { d [3] NULL, c CHOICE { x [4] NULL, y [1] NULL, ..., z [6] NULL }, ..., f [8] NULL, e [0] NULL, ..., b [2] NULL }",
            "<T><b/><c><x/></c><d/><e/><f/></T>",
            "<T><c><x/></c><b/><d/><f/><e/></T>",
        ),
        (
            "SET OF n INTEGER",
            "<T><n>9</n><n>10</n><n>1</n></T>",
            "<T><n>10</n><n>1</n><n>9</n></T>",
        ),
        ("SEQUENCE OF INTEGER", "<T><Other>1</Other></T>", "<T><INTEGER>1</INTEGER></T>"),
        ("OCTET STRING (CONTAINING NULL)", "<T>3C4E554C4C2F3E</T>", "<T><NULL/></T>"),
    ] {
        let schema = schema(&format!("T ::= {ty}"));
        let t = schema.get("T").unwrap();
        let value = t.decode::<Xer>(basic.as_bytes()).expect(basic);
        assert_eq!(text(t.encode::<Cxer>(&value).unwrap()), canonical);
        assert!(t.decode::<Cxer>(canonical.as_bytes()).is_ok(), "{canonical}");
        let refusal = t.decode::<Cxer>(basic.as_bytes()).expect_err(basic);
        assert!(
            matches!(refusal.kind(), ErrorKind::NotCanonical | ErrorKind::MissingField),
            "{refusal}"
        );
    }
}

/// Each value that a binary rule reads, with all that it has kept, is written the same after XER.
#[test]
fn the_cases_come_back_from_both_rules_and_survive_damage() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/cases.asn");
    let (schema, _) = Import::new().schema(path).load_with_warnings().unwrap();
    let (mut random, mut carried) = (fastrand::Rng::with_seed(693), 0);
    for row in rows().iter().filter(|row| row.expect == Expect::Roundtrip) {
        let (ty, rule) = (schema.get(row.type_name).unwrap(), Rule::named(row.rule).unwrap());
        let value = rule.decode_value(ty, &row.bytes).unwrap();
        let xml = ty.encode::<Xer>(&value).expect(row.name);
        let again = ty.decode::<Xer>(&xml).expect(row.name);
        assert_eq!(rule.encode_value(ty, &again).as_ref(), Ok(&row.bytes), "{}", row.name);
        carried += 1;
        // A local time and a carriage return have no canonical form.
        let Ok(canonical) = ty.encode::<Cxer>(&value) else { continue };
        let read = ty.decode::<Cxer>(&canonical).expect(row.name);
        assert_eq!(ty.encode::<Cxer>(&read).as_ref(), Ok(&canonical), "{}", row.name);
        for _ in 0..if canonical.len() < 2000 { 60 } else { 0 } {
            let (mut damaged, at) = (canonical.clone(), random.usize(..canonical.len()));
            let cut = ty.decode::<Xer>(&damaged[..at]).expect_err(row.name);
            assert_eq!(cut.kind(), ErrorKind::Truncated, "{}: {cut}", row.name);
            let octet = random.choice(*b"<>/&; 01aAE-!\r\0\xc3").unwrap();
            damaged.splice(at..at + random.usize(..2), random.bool().then_some(octet));
            let basic = ty.decode::<Xer>(&damaged);
            if let Ok(value) = ty.decode::<Cxer>(&damaged) {
                assert_eq!(ty.encode::<Cxer>(&value).map(text), Ok(text(damaged)), "{}", row.name);
                assert!(basic.is_ok(), "{}", row.name);
            }
        }
    }
    assert!(carried > 300, "{carried}");
}
