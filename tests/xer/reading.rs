//! XML as people have it, and what is refused.

use asn1_core::dynamic::Value;
use asn1_core::{Allow, Ber, Cxer, Der, ErrorKind, Jer, Options, Uper, Xer};
use asn1_core_suite::{hex, unhex};

use crate::{schema, text};

const NOTE: &str = "T ::= SEQUENCE { id INTEGER (0..9), note UTF8String, on BOOLEAN OPTIONAL }";

#[test]
fn every_spelling_of_a_document_gives_the_same_value() {
    let schema = schema(NOTE);
    let t = schema.get("T").unwrap();
    for xml in [
        "<T><id>7</id><note>a&lt;\nb</note></T>",
        "\u{feff}<?xml version='1.0' encoding='utf-8' standalone='yes'?>\r\n<T>\r\n\t<id> 7 </id>\r\n<note>a&#60;\r\nb</note>\r\n</T>\r\n",
        "<?xml version='1.0' encoding='UTF-16'?><?style x?><!-- <T> --><T><id>7</id><note>a&#x3C;\rb</note></T><!-- end -->\n",
        "<?xml version='1.0' encoding='ISO-8859-1'?><T ><id\n>&#55;</id ><note>a<![CDATA[<\r\n]]><!-- c -->b</note></T>",
        "<T xmlns='urn:x' xmlns:xsi='y' xsi:schemaLocation='a>b'><id><![CDATA[7]]></id><note>a&lt;&#10;b</note></T>",
    ] {
        let value = t.decode::<Xer>(xml.as_bytes()).expect(xml);
        assert_eq!(t.encode::<Der>(&value).unwrap(), b"\x30\x09\x80\x01\x07\x81\x04a<\nb", "{xml}");
    }
}

#[test]
fn any_text_stays_the_same_text() {
    let schema = schema("T ::= UTF8String");
    let t = schema.get("T").unwrap();
    let all = ('\0'..='\u{ff}').chain("\r\n]]></T>&amp;\u{feff}\u{fffd}\u{10ffff} ".chars());
    let value = Value::Text(all.collect());
    let xml = t.encode::<Xer>(&value).unwrap();
    assert_eq!(t.decode::<Xer>(&xml), Ok(value));
    assert!(!xml.iter().any(|octet| *octet < b' ' && !b"\t\n".contains(octet)));
}

/// X.680 41.10 and 12.15.3, X.693 9.1.3.
#[test]
fn a_character_that_xml_would_lose_is_refused_both_ways() {
    let schema = schema("T ::= SEQUENCE { a UTF8String, b GeneralString, c BMPString }");
    let t = schema.get("T").unwrap();
    for (json, path, is_basic) in [
        (r#"{"a":"x\r","b":"","c":""}"#, "T.a", true),
        (r#"{"a":"","b":"0D0A","c":""}"#, "T.b", true),
        (r#"{"a":"","b":"","c":"\r\n"}"#, "T.c", true),
        (r#"{"a":"\uffff","b":"","c":""}"#, "T.a", false),
        (r#"{"a":"","b":"","c":"\ufffe"}"#, "T.c", false),
    ] {
        let value = t.decode::<Jer>(json.as_bytes()).expect(json);
        let refusal = t.encode::<Cxer>(&value).expect_err(json);
        assert_eq!((refusal.kind(), refusal.path()), (ErrorKind::Constraint, path));
        let basic = t.encode::<Xer>(&value).map(text);
        assert_eq!(basic.is_ok_and(|xml| xml.contains("&#13;")), is_basic, "{json}");
    }
    let xml = |text: &str| format!("<T><a>{text}</a><b/><c/></T>").into_bytes();
    for text in ["\r", "&#13;"] {
        assert_eq!(t.decode::<Cxer>(&xml(text)).unwrap_err().kind(), ErrorKind::NotCanonical);
    }
    for text in ["\u{ffff}", "&#xFFFE;", "&#65535;", "&#0;"] {
        assert_eq!(t.decode::<Xer>(&xml(text)).unwrap_err().kind(), ErrorKind::Malformed);
    }
}

/// As asn1c writes the extension of a certificate.
#[test]
fn contents_of_an_unknown_type_are_read_as_plain_digits_too() {
    let schema = schema(
        "T ::= SEQUENCE { id K.&id ({Ks}), v OCTET STRING (CONTAINING K.&Type ({Ks}{@id})), last NULL }
        K ::= CLASS { &id INTEGER UNIQUE, &Type } Ks K ::= { { &id 1, &Type NULL }, ... }",
    );
    let t = schema.get("T").unwrap();
    let read = |t: asn1_core::dynamic::Type<'_>, id: u8, digits: &str| {
        let xml = format!("<T><id>{id}</id><v>{digits}</v><last/></T>");
        let json = format!(r#"{{"id":{id},"v":"{digits}","last":null}}"#);
        [t.decode::<Xer>(xml.as_bytes()), t.decode::<Jer>(json.as_bytes())]
            .map(|value| value.and_then(|it| t.encode::<Der>(&it)).map_err(|it| it.kind()))
    };
    // The second starts as the JSON `0` and a line feed.
    for digits in ["0500", "300A0408 00*8", "FF", ""] {
        let octets = unhex(digits);
        let len = octets.len() as u8;
        let der = [&[0x30, len + 7, 0x80, 1, 2, 0x81, len], &octets[..], &[0x82, 0]].concat();
        assert_eq!(read(t, 2, &hex(&octets)), [Ok(der.clone()), Ok(der)]);
    }
    assert_eq!(read(t, 1, "0500"), [Err(ErrorKind::Malformed), Err(ErrorKind::Malformed)]);
    let (lax, der) =
        (Options::new().allow(Allow::BAD_OPEN_TYPES), unhex("3009 800101 81020500 8200"));
    assert_eq!(read(t.options(lax), 1, "0500"), [Ok(der.clone()), Ok(der)]);
}

#[test]
fn the_interpreter_says_why_it_does_not_read_the_kept_bytes_of_a_known_type() {
    let schema = schema("T ::= SEQUENCE { raw SEQUENCE { id INTEGER } }");
    let t = schema.get("T").unwrap();
    let xml = "<T><raw> <_encoded><rules>DER</rules><hex>3003800101</hex></_encoded></raw></T>";
    let json = r#"{"raw": { "_encoded": {"rules":"DER","hex":"3003800101"}}}"#;
    for refusal in [t.decode::<Xer>(xml.as_bytes()), t.decode::<Jer>(json.as_bytes())] {
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.starts_with("T.raw: only a `WithRaw` or a `Lazy` reads"), "{refusal}");
    }
}

#[test]
fn an_error_has_its_kind_its_path_its_line_and_its_column() {
    use ErrorKind::*;
    let schema = schema(NOTE);
    let t = schema.get("T").unwrap();
    for (xml, kind, path, place, words) in [
        ("<!DOCTYPE T [<!ENTITY e 'x'>]><T/>", Malformed, "T", (1, 1), "DOCTYPE"),
        ("<T><id>1</id><note><!DOCTYPE T></note></T>", Malformed, "T.note", (1, 20), "DOCTYPE"),
        ("<T><id>1</id>\n<note>é&e;</note></T>", Malformed, "T.note", (2, 8), "entities"),
        ("<T><id>1</id><note>a & b</note></T>", Malformed, "T.note", (1, 22), "&amp;"),
        ("<T><id>1</id><note>a <= b</note></T>", Malformed, "T.note", (1, 22), "&lt;"),
        ("<T><id>1</id><note>\u{1}</note></T>", Malformed, "T.note", (1, 20), "control"),
        ("<U/>", Malformed, "T", (1, 1), "<T>"),
        ("<T>\r\n\r<id>10</id></T>", Constraint, "T.id", (3, 5), "range"),
        ("<T><id>x</id></T>", Malformed, "T.id", (1, 8), "whole number"),
        ("<T><id>1</di></T>", Malformed, "T.id", (1, 9), "does not match"),
        ("<T><id>1</id></T>", MissingField, "T.note", (1, 14), "absent"),
        ("<T><note/><id>1</id></T>", MissingField, "T.id", (1, 4), "another element"),
        ("<T><id>1</id><note/><no/></T>", Malformed, "T", (1, 21), "no member"),
        ("<T><id>1</id><note/><note/></T>", Malformed, "T", (1, 21), "twice"),
        ("<T><id>1</id><note/><on>true</on></T>", Malformed, "T.on", (1, 25), "<true/>"),
        ("<T id='1'><note/></T>", Malformed, "T", (1, 1), "extended XER"),
        ("<T><id>1</id><note/></T><T/>", TrailingData, "T", (1, 25), "left over"),
        ("<?xml version='1.0' encoding='latin1'?><T>é", Malformed, "T", (1, 1), "UTF-8"),
    ] {
        let error = t.decode::<Xer>(xml.as_bytes()).expect_err(xml);
        let shown = error.to_string();
        assert_eq!(
            (error.kind(), error.path(), error.line_and_column()),
            (kind, path, Some(place)),
            "{shown}"
        );
        assert!(shown.contains(words), "{shown}");
        assert!(shown.ends_with(&format!("at line {}, column {}", place.0, place.1)), "{shown}");
    }
    for input in [&b"<T><id>1</id><note>\xe9</note></T>"[..], b"\xff\xfe<\0T\0"] {
        assert!(t.decode::<Xer>(input).unwrap_err().to_string().contains("UTF-8"));
    }
}

#[test]
fn the_members_of_a_set_come_in_any_order() {
    let schema = schema(
        "T ::= SET { id K.&id ({Ks}), v K.&Type ({Ks}{@id}), ..., [[ g NULL, h NULL OPTIONAL ]] }
        K ::= CLASS { &id INTEGER UNIQUE, &Type } Ks K ::= { { &id 1, &Type NULL } }",
    );
    let t = schema.get("T").unwrap();
    let (mut parts, mut random) = (
        ["<id>1</id>", "<v><NULL/></v>", "<g/>", "<h/>", "<new>1</new>"],
        fastrand::Rng::with_seed(1),
    );
    let ordered = format!("<T>{}</T>", parts.concat());
    for _ in 0..200 {
        random.shuffle(&mut parts);
        let value = t.decode::<Xer>(format!("<T>{}</T>", parts.join("\n")).as_bytes()).unwrap();
        assert_eq!(text(t.encode::<Xer>(&value).unwrap()), ordered);
        let twice = format!("<T>{}<g/></T>", parts.concat());
        assert_eq!(t.decode::<Xer>(twice.as_bytes()).unwrap_err().kind(), ErrorKind::Duplicate);
    }
}

#[test]
fn what_a_newer_peer_sends_is_passed_on_in_its_own_rules_only() {
    let schema = schema("T ::= SEQUENCE { kinds SEQUENCE OF CHOICE { a NULL, ... }, ... }");
    let t = schema.get("T").unwrap();
    let xml = "<T><kinds><b><c>&amp;</c></b><a/></kinds><x>1</x><y/></T>";
    let value = t.decode::<Xer>(xml.as_bytes()).unwrap();
    assert_eq!(text(t.encode::<Xer>(&value).unwrap()), xml);
    for refusal in [t.encode::<Der>(&value), t.encode::<Uper>(&value), t.encode::<Jer>(&value)] {
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::WrongRules);
    }
    let ber = unhex("3007 a0028100 810105");
    let xml = t.encode::<Xer>(&t.decode::<Ber>(&ber).unwrap()).unwrap();
    assert_eq!(t.encode::<Ber>(&t.decode::<Xer>(&xml).unwrap()), Ok(ber));
}

#[test]
fn an_open_type_that_does_not_decode_is_kept_when_that_is_allowed() {
    let schema = schema(
        "T ::= SEQUENCE { id K.&id ({Ks}), v K.&Type ({Ks}{@id}), last NULL }
        K ::= CLASS { &id INTEGER UNIQUE, &Type } Ks K ::= { { &id 1, &Type S } }
        S ::= SET { a INTEGER, b NULL }",
    );
    let t = schema.get("T").unwrap().options(Options::new().allow(Allow::BAD_OPEN_TYPES));
    let xml = "<T><id>1</id><v><S><b/><a/></S></v><last/></T>";
    let value = t.decode::<Xer>(xml.as_bytes()).unwrap();
    assert_eq!(text(t.encode::<Xer>(&value).unwrap()), xml);
    assert!(t.bad_open_types::<Xer>(&value)[0].to_string().contains("whole number"));
}
