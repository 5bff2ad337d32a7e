//! Constraints that no encoding depends on. Each verdict is worked out from X.680 51 and X.682 10.

use asn1_core::{Allow, Asn1Decode, Asn1Encode, Error, ErrorKind, Jer, Options};
use asn1_schema::Import;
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
    assert!(rows().count() > 80);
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
