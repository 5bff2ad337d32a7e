//! Schemas far larger and deeper than published ones.

use asn1_core::{Der, Uper};
use asn1_schema::Import;

fn import(body: String) -> Import {
    Import::new().text("m.asn", format!("M DEFINITIONS IMPLICIT TAGS ::= BEGIN\n{body}\nEND"))
}

/// `T`, then `length` definitions that each apply `link` to the next, and then an octet.
fn chain(length: usize, link: fn(String) -> String) -> Import {
    let links: String =
        (0..length).map(|n| format!("A{n} ::= {}\n", link(format!("A{}", n + 1)))).collect();
    import(format!("T ::= A0  three T ::= 3\n{links} A{length} ::= INTEGER (0..255)"))
}

#[test]
fn a_long_chain_of_types_is_no_cycle() {
    let narrowed = |next| format!("[0] {next} (0..15)");
    for (import, three) in [
        (chain(120, |next| next), 0x03),
        (chain(10_000, |next| next), 0x03),
        (chain(300, narrowed), 0x30),
    ] {
        let schema = import.load().unwrap();
        assert_eq!(schema.get("T").unwrap().decode::<Uper>(&[three]).unwrap().to_string(), "3");
        assert!(import.generate().unwrap().code().contains("pub const THREE: T"));
    }
}

#[test]
fn a_chain_beyond_the_limits_is_called_long_and_overflows_no_stack() {
    for link in [|next| format!("[0] {next}"), |next| format!("{next} (0..15)")] {
        let error = chain(5000, link).generate().unwrap_err().to_string();
        assert!(
            error.contains("more than 1000 types") || error.contains("too long a chain"),
            "{error}"
        );
        assert!(!error.contains("itself"), "{error}");
    }
}

#[test]
fn chains_of_values_and_classes_are_followed() {
    let links: String =
        (0..500).map(|n| format!("v{n} INTEGER ::= v{0}  C{n} ::= C{0}\n", n + 1)).collect();
    let ends = "v500 INTEGER ::= 7  C500 ::= CLASS { &id INTEGER (v0) }";
    let schema = import(format!("T ::= C0.&id\n{links}{ends}")).load().unwrap();
    let decode = |number| schema.get("T").unwrap().decode::<Der>(&[2, 1, number]).is_ok();
    assert!(decode(7) && !decode(8));
}

#[test]
fn a_union_may_have_tens_of_thousands_of_values() {
    let evens: Vec<_> = (0..20_000).map(|n| (2 * n).to_string()).collect();
    let schema = import(format!("T ::= INTEGER ({})", evens.join(" | "))).load().unwrap();
    let decode = |low| schema.get("T").unwrap().decode::<Der>(&[2, 2, 0x70, low]).is_ok();
    assert!(decode(2) && !decode(3));
}

#[test]
fn thousands_of_objects_without_names_each_get_a_variant() {
    let objects: Vec<_> = (0..3000).map(|n| format!("{{ &id {n}, &Type NULL }}")).collect();
    let generated = import(format!(
        "C ::= CLASS {{ &id INTEGER UNIQUE, &Type }}  S C ::= {{ {} }}
        T ::= SEQUENCE {{ id C.&id ({{S}}), value C.&Type ({{S}}{{@id}}) }}",
        objects.join(" | ")
    ));
    assert!(generated.generate().unwrap().code().contains("key = 2999)]\n        Null3000(())"));
}
