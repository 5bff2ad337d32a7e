//! The limits on depth and memory.

use asn1_core::{Cxer, ErrorKind, Options, Xer};

use crate::schema;

#[test]
fn limits_stop_deep_nesting_in_known_and_in_unknown_elements() {
    let schema = schema("T ::= SET { t T OPTIONAL, last [5] NULL OPTIONAL, ... }");
    let t = schema.get("T").unwrap();
    for name in ["t", "new"] {
        let nested = |levels| {
            let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
            format!("<T>{}<last/>{}</T>", opening.repeat(levels), closing.repeat(levels))
        };
        assert!(t.decode::<Xer>(nested(30).as_bytes()).is_ok());
        let deep = nested(200_000);
        for refusal in [t.decode::<Xer>(deep.as_bytes()), t.decode::<Cxer>(deep.as_bytes())] {
            let refusal = refusal.unwrap_err();
            assert!(
                matches!(refusal.kind(), ErrorKind::DepthLimit | ErrorKind::StackLimit),
                "{refusal}"
            );
            assert!(refusal.offset() < 1000, "{refusal}");
        }
    }
}

#[test]
fn limits_stop_a_value_that_needs_too_much_memory() {
    let schema = schema("T ::= SEQUENCE OF OCTET STRING");
    let t = schema.get("T").unwrap().options(Options::new().max_memory(10_000));
    let many = "<OCTET_STRING/>".repeat(10_000);
    let long = format!("<OCTET_STRING>{}</OCTET_STRING>", "00".repeat(10_001));
    for contents in [many, long] {
        let refusal = t.decode::<Xer>(format!("<T>{contents}</T>").as_bytes()).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::MemoryLimit);
    }
}

#[test]
fn limits_stop_a_number_that_would_take_too_long() {
    let schema = schema("T ::= INTEGER");
    let xml = format!("<T>{}</T>", "9".repeat(1 << 20));
    let refusal = schema.get("T").unwrap().decode::<Xer>(xml.as_bytes()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Overflow);
}
