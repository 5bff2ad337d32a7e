//! The interpreter finds each entry of tables that are long enough to have an index.

use asn1_core::dynamic::{Schema, Value};
use asn1_core::{Der, ErrorKind, Jer, Oer};
use asn1_core_suite::tlv::tlv;
use asn1_schema::Import;

use crate::expect::kind;

const LEN: u8 = 60;

/// The number of an entry, in an order that is not that of the entries.
fn number(index: u8) -> u8 {
    (u32::from(index) * 37 % 61) as u8
}

fn list(separator: &str, entry: impl Fn(u8, u8) -> String) -> String {
    (0..LEN).map(|index| entry(index, number(index))).collect::<Vec<_>>().join(separator)
}

fn schema(assignments: &str) -> Schema {
    let text = format!("M DEFINITIONS IMPLICIT TAGS ::= BEGIN {assignments} END");
    Import::new().text("m.asn", text).load().unwrap()
}

/// A context-specific, primitive identifier (X.690 8.1.2).
fn tag(number: u8) -> Vec<u8> {
    if number < 31 { vec![0x80 | number] } else { vec![0x9f, number] }
}

#[test]
fn each_item_is_found_by_its_name_and_by_its_number() {
    let schema = schema(&format!(
        "T ::= ENUMERATED {{ {}, ..., z(99) }}",
        list(", ", |i, n| format!("i{i}({n})"))
    ));
    let ty = schema.get("T").unwrap();
    for (name, number) in (0..LEN).map(|i| (format!("i{i}"), number(i))).chain([("z".into(), 99)]) {
        let (value, json) = (Value::Enumerated(&name), format!("\"{name}\"").into_bytes());
        assert_eq!(ty.encode::<Der>(&value), Ok(vec![10, 1, number]));
        assert_eq!(ty.decode::<Der>(&[10, 1, number]).as_ref(), Ok(&value));
        assert_eq!(ty.decode::<Jer>(&json).as_ref(), Ok(&value));
        assert_eq!(ty.encode::<Jer>(&value), Ok(json));
    }
    assert!(matches!(ty.decode::<Der>(&[10, 1, 70]), Ok(Value::UnknownItem(_))));
    assert_eq!(kind(ty.encode::<Der>(&Value::Enumerated("i60"))), ErrorKind::Constraint);
}

#[test]
fn each_alternative_is_found_by_its_name_and_by_its_tag() {
    let alternatives = list(", ", |i, n| format!("a{i} [{n}] NULL"));
    let schema =
        schema(&format!("T ::= CHOICE {{ {alternatives}, inner CHOICE {{ b BOOLEAN }} }}"));
    let ty = schema.get("T").unwrap();
    for index in 0..LEN {
        let (name, der) = (format!("a{index}"), tlv(&tag(number(index)), &[]));
        let value = Value::Choice(&name, Value::Null.into());
        assert_eq!(ty.decode::<Der>(&der).as_ref(), Ok(&value));
        assert_eq!(ty.decode::<Oer>(&[0x80 | number(index)]).as_ref(), Ok(&value));
        assert_eq!(
            ty.decode::<Jer>(format!(r#"{{"{name}":null}}"#).as_bytes()).as_ref(),
            Ok(&value)
        );
        assert_eq!(ty.encode::<Der>(&value), Ok(der));
    }
    assert_eq!(ty.decode::<Der>(&[1, 1, 0]).unwrap().to_string(), "inner : b : FALSE");
    assert_eq!(kind(ty.decode::<Der>(&[0x41, 0])), ErrorKind::UnexpectedTag);
}

#[test]
fn components_are_found_in_any_order_and_decoded_in_that_of_the_definition() {
    let schema =
        schema(&format!("T ::= SET {{ {} }}", list(", ", |i, n| format!("m{i} [{n}] INTEGER"))));
    let (ty, names) = (schema.get("T").unwrap(), Vec::from_iter((0..LEN).map(|i| format!("m{i}"))));
    let mut given =
        Vec::from_iter(names.iter().zip(0..).map(|(name, i)| (&**name, Value::Integer(i))));
    let mut sorted = Vec::from_iter(0..LEN);
    sorted.sort_by_key(|index| number(*index));
    let der =
        tlv(&[0x31], &Vec::from_iter(sorted.iter().flat_map(|i| tlv(&tag(number(*i)), &[*i]))));
    assert_eq!(ty.decode::<Der>(&der), Ok(Value::Sequence(given.clone())));
    given.reverse();
    assert_eq!(ty.encode::<Der>(&Value::Sequence(given.clone())), Ok(der));
    given.push(("m7", Value::Integer(0)));
    assert_eq!(kind(ty.encode::<Der>(&Value::Sequence(given))), ErrorKind::Duplicate);
}

#[test]
fn each_key_selects_its_row_and_each_name_its_type() {
    let schema = schema(&format!(
        "C ::= CLASS {{ &id INTEGER UNIQUE, &Type }} All C ::= {{ {} }} {} \
         T ::= SEQUENCE {{ id C.&id({{All}}), value C.&Type({{All}}{{@id}}) }}",
        list(" | ", |i, n| format!("{{ &id {n}, &Type T{i} }}")),
        list(" ", |i, _| format!("T{i} ::= NULL")),
    ));
    let ty = schema.get("M.T").unwrap();
    for index in 0..LEN {
        let (name, der) = (format!("T{index}"), [0x30, 5, 2, 1, number(index), 5, 0]);
        let value = ty.decode::<Der>(&der).unwrap();
        assert_eq!(value.get("value"), Some(&Value::Open(&name, Value::Null.into())));
        assert_eq!(ty.encode::<Der>(&value).unwrap(), der);
        assert_eq!(schema.get(&name).unwrap().name(), name);
    }
    assert_eq!(kind(ty.decode::<Der>(&[0x30, 5, 2, 1, 99, 5, 0])), ErrorKind::UnknownKey);
    assert!(schema.get("T60").is_none() && schema.get("N.T").is_none());
}
