//! Constraints that no encoding depends on. Each verdict is worked out from X.680 51 and X.682 10.

use asn1_core::{Allow, Asn1Decode, Asn1Encode, Der, Error, ErrorKind, Jer, Options};
use asn1_schema::Import;
use imported_tests::owned::recursive::{Mixed, Off, On, Ordered, Positive, Twofold};
use imported_tests::owned::subtypes::Case;

fn import() -> Import {
    Import::new().text("subtypes.asn", include_str!("../../subtypes.asn"))
}

/// Each message, and whether it is valid.
fn rows() -> impl Iterator<Item = (String, bool)> {
    include_str!("values.tsv").lines().skip(1).map(|row| {
        let [name, verdict, value] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        (format!("{{\"{name}\":{value}}}"), verdict == "valid")
    })
}

#[test]
fn a_constraint_is_checked_both_ways_by_derived_types_and_the_interpreter() {
    let (schema, lifted) = (import().load().unwrap(), Options::new().allow(Allow::CONSTRAINTS));
    let ty = schema.get("Case").unwrap();
    assert!(rows().count() > 150);
    for (text, is_valid) in rows() {
        let bytes = text.as_bytes();
        let derived: Case = lifted.decode::<Jer, _>(bytes).expect(&text);
        let value = ty.options(lifted).decode::<Jer>(bytes).expect(&text);
        let outcomes = [
            Case::decode::<Jer>(bytes).map(drop),
            ty.decode::<Jer>(bytes).map(drop),
            derived.encode::<Jer>().map(drop),
            ty.encode::<Jer>(&value).map(drop),
        ];
        let expected = if is_valid { Ok(()) } else { Err(ErrorKind::Constraint) };
        assert_eq!(outcomes.map(|it| it.map_err(|error| error.kind())), [expected; 4], "{text}");
    }
}

#[test]
fn the_error_quotes_the_constraint_and_names_the_member_and_the_way_to_admit_it() {
    let (schema, bytes) = (import().load().unwrap(), br#"{"words":"maybe"}"#);
    let errors: [Error; 2] = [
        Case::decode::<Jer>(bytes).unwrap_err(),
        schema.get("Case").unwrap().decode::<Jer>(bytes).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.path().to_lowercase(), "case.words");
        assert_eq!(error.lifted_by(), Some(Allow::CONSTRAINTS));
        assert!(error.to_string().contains(r#"("yes" | "no")"#), "{error}");
    }
}

#[test]
fn none_of_them_gives_a_warning() {
    assert_eq!(import().keep("real", asn1_schema::Keep::Exact).generate().unwrap().warnings(), []);
}

#[test]
fn a_constraint_that_includes_itself_holds_at_every_depth() {
    let import = Import::new().text("recursive.asn", include_str!("../../recursive.asn"));
    let (schema, warnings) = import.load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    // Links of which the first is `first`, the others alternate, and the last is `last`.
    let links = |first: bool, last: bool| {
        let der = |on: bool, next: Vec<u8>| {
            [vec![0x30, 3 + next.len() as u8, 1, 1, if on { 0xff } else { 0 }], next].concat()
        };
        (0..20).rfold(der(last, Vec::new()), |next, at| der(first == (at % 2 == 0), next))
    };
    let filter = |flag: u8| [b"\xa0\x09\xa1\x07\xa2\x05\xa0\x03\x01\x01", &[flag][..]].concat();
    type Derived = fn(&[u8]) -> Result<(), Error>;
    let cases: [(&str, Derived, _); 5] = [
        ("On", |der| On::decode::<Der>(der).map(drop), [links(true, true), links(true, false)]),
        ("Off", |der| Off::decode::<Der>(der).map(drop), [links(false, false), links(false, true)]),
        ("Positive", |der| Positive::decode::<Der>(der).map(drop), [filter(0xff), filter(0)]),
        ("Mixed", |der| Mixed::decode::<Der>(der).map(drop), [filter(0xff), filter(0)]),
        (
            "Ordered",
            |der| Ordered::decode::<Der>(der).map(drop),
            [links(false, true), links(false, false)],
        ),
    ];
    for (name, derived, messages) in cases {
        for (der, expected) in messages.iter().zip([Ok(()), Err(ErrorKind::Constraint)]) {
            let outcomes = [derived(der), schema.get(name).unwrap().decode::<Der>(der).map(drop)];
            assert_eq!(
                outcomes.map(|it| it.map_err(|error| error.kind())),
                [expected; 2],
                "{name}"
            );
        }
    }
}

#[test]
fn the_memory_limit_ends_a_constraint_that_would_take_exponential_time() {
    let schema =
        Import::new().text("recursive.asn", include_str!("../../recursive.asn")).load().unwrap();
    let small = Options::new().max_memory(1 << 16);
    for (depth, expected) in [(5, Ok(())), (20, Err(ErrorKind::MemoryLimit))] {
        let link = |next: Vec<u8>, _| [vec![0x30, 3 + next.len() as u8, 1, 1, 0xff], next].concat();
        let (der, ty) = ((0..depth).fold(Vec::new(), link), schema.get("Twofold").unwrap());
        let outcomes = [
            small.decode::<Der, Twofold>(&der).map(drop),
            ty.options(small).decode::<Der>(&der).map(drop),
        ];
        assert_eq!(outcomes.map(|it| it.map_err(|error| error.kind())), [expected; 2]);
    }
}

#[test]
fn an_except_refuses_nothing_for_an_encoding_that_is_not_checked() {
    let text = "M DEFINITIONS ::= BEGIN
        Packed ::= OCTET STRING (SIZE (1)) (ENCODED BY { 2 1 3 0 1 })
        Other ::= OCTET STRING (ALL EXCEPT (Packed | '0000'H))
        END";
    let (schema, warnings) = Import::new().text("m.asn", text).load_with_warnings().unwrap();
    assert_eq!(warnings.len(), 1);
    let decode =
        |der| schema.get("Other").unwrap().decode::<Der>(der).map(drop).map_err(|it| it.kind());
    assert_eq!(decode(b"\x04\x01\x00"), Ok(()));
    assert_eq!(decode(b"\x04\x02\x00\x00"), Err(ErrorKind::Constraint));
}
